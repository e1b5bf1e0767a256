// The scene that multiplies two polynomials.

import { range } from "es-toolkit";
import { useCallback } from "react";
import { count } from "../../../base/format.ts";
import { termsOf } from "../../../base/polynomial.ts";
import { type ProductRun, runProduct } from "../../../kit/traces/ntt/product.ts";
import { SIZES } from "../../../kit/traces/ntt/transform.ts";
import { Algorithm } from "../../frame/Algorithm.tsx";
import { cursorOf } from "../../frame/cursor.ts";
import { Num } from "../../frame/Probe.tsx";
import { steadyView } from "../../frame/shown.tsx";
import type { View } from "../../frame/view.ts";
import { loadModel } from "../../site/services.ts";
import { useAsync } from "../../ui/useAsync.ts";
import type { Inputs } from "./inputs.ts";
import { ProductPicture } from "./ProductPicture.tsx";
import type { NttState } from "./scenes.tsx";
import { waveSignals } from "./transform.tsx";

const STEPS = [
  { text: "F ← NTT(f)", label: "NTT of f" },
  { text: "G ← NTT(g)", label: "NTT of g" },
  { text: "H ← MultiplyNTTs(F, G)", label: "multiply" },
  { text: "h ← inverse NTT(H)", label: "inverse" },
];
/** Of pq_basemul, or of pq_pointwise. */
const MULTIPLIER_SIGNALS = [
  "valid_i",
  "pair_i",
  "gamma",
  "a_i",
  "b_i",
  "valid_o",
  "c0_o",
  "c1_o",
  "r_o",
];
const SHOWN_TERMS = 16;

function ProductLens({ run, cycle, picked }: { run: ProductRun; cycle: number; picked: number }) {
  const { f, g, n, q, phases, bySchoolbook } = run;
  const { results, start } = phases[3];
  const result = results[picked];
  const terms = termsOf(picked, n).filter(({ i, j }) => f[i] && g[j]);
  const sum = terms
    .slice(0, SHOWN_TERMS)
    .map(({ i, j, sign }) => `${sign > 0 ? "+" : "−"}\u00a0${f[i]}·${g[j]}`);
  const written = results.filter((probe) => start + probe.cycle <= cycle).length;
  const wrong = results.filter(({ value }, at) => value !== bySchoolbook[at]).length;
  return (
    <>
      <h2 className="heading">Position {picked} of the product</h2>
      <dl className="sums">
        <dt>Schoolbook</dt>
        <dd>
          {sum.join(" ").replace(/^\+\s/, "") || "0"}
          {terms.length > SHOWN_TERMS && ` … (${terms.length} terms)`} ≡{" "}
          <b>{bySchoolbook[picked]}</b>
        </dd>
        <dt>By NTT</dt>
        <dd>{result && start + result.cycle <= cycle ? <Num of={result} /> : "not yet written"}</dd>
      </dl>
      <p>
        A product f[i]·g[j] lands on position i + j. Past position {n - 1} it wraps round and
        changes sign, by the rule x<sup>{n}</sup> = −1. Sums are modulo {q}.
      </p>
      {written === n && (
        <p className={wrong ? "wrong" : "message"}>
          <b>{wrong ? `✕ ${wrong} of ${n} numbers differ.` : `✓ All ${n} numbers agree.`}</b>
        </p>
      )}
    </>
  );
}

function viewOf(page: NttState, run: ProductRun): View {
  const cursor = cursorOf(page, run.cycles);
  const { position: cycle, moveTo } = cursor;
  const picked = page.integer("pick", 0, run.n - 1);
  const current = run.phases.findLastIndex(({ start }) => start <= cycle);
  const { recording, info, start } = run.phases[current] ?? run.phases[0];
  const phaseOf = (step: number) => run.phases[step] ?? run.phases[0];
  const lines = STEPS.map(({ text }, at) => ({
    number: at + 1,
    depth: 0,
    text,
    note: `${count(phaseOf(at).recording.lastCycle)} cycles`,
  }));
  return {
    cursor,
    timeline: {
      unit: "cycle",
      sections: STEPS.map(({ label }, at) => ({ label, start: phaseOf(at).start })),
      stepsPerSecond: run.cycles / 14,
    },
    picture: (
      <ProductPicture
        run={run}
        cycle={cycle}
        picked={picked}
        onPick={(pick) => page.set({ pick })}
      />
    ),
    caption: (
      <>
        Grey squares: the products that schoolbook would have made by now. Simulated from{" "}
        <code>pq_ntt.sv</code> and <code>{run.phases[2].info.top}.sv</code>.
      </>
    ),
    table: () => ({
      caption: "Both polynomials, each step of the NTT's way, and the schoolbook product",
      columns: ["index", "f", "g", "F", "G", "H", "h", "schoolbook"],
      rows: range(run.n).map((at) =>
        [
          at,
          run.f[at],
          run.g[at],
          ...run.phases.map(({ results }) => results[at]?.value),
          run.bySchoolbook[at],
        ].map((value) => value ?? ""),
      ),
    }),
    algorithm: (
      <Algorithm
        title={`h = f · g, by ${run.q === SIZES.dsa.q ? "FIPS 204 Algorithms 41, 42 and 45" : "FIPS 203 Algorithms 9 to 12"}`}
        lines={lines}
        current={[current + 1]}
        onPick={(line) => moveTo(phaseOf(Number(line) - 1).start)}
      />
    ),
    lens: <ProductLens run={run} cycle={cycle} picked={picked} />,
    hardware: {
      recording,
      info,
      signals: recording.has("issue")
        ? waveSignals(0)
        : MULTIPLIER_SIGNALS.filter((name) => recording.has(name)),
      cycle: cycle - start,
      onCycle: (at) => moveTo(start + at),
    },
  };
}

export function useProductView(
  page: NttState,
  inputs: Inputs,
  active: boolean,
): { view?: View; error?: Error } {
  const { size, lanes, transformed } = inputs;
  const f = inputs.f.value;
  const g = inputs.g.value;
  const work = useCallback(
    () => runProduct(loadModel, { size, lanes, f, g, transformed }),
    [size, lanes, f, g, transformed],
  );
  const product = useAsync(active ? work : undefined);
  return { view: steadyView(product, (run) => viewOf(page, run)), error: product.error };
}
