// The scene that shows one of the model's small kernels as a move on the dial.

import type { Polynomial } from "../../../base/polynomial.ts";
import {
  add,
  centred,
  compress,
  decompress,
  ML_KEM_RING,
  mod,
  subtract,
} from "../../../base/polynomial.ts";
import { Algorithm } from "../../frame/Algorithm.tsx";
import { cursorOf } from "../../frame/cursor.ts";
import type { Page } from "../../frame/page.ts";
import type { View } from "../../frame/view.ts";
import { range, signed } from "../../ui/format.ts";
import { Dial } from "./Dial.tsx";

export const OPERATIONS = ["compress", "decompress", "add", "subtract"] as const;
export type Operation = (typeof OPERATIONS)[number];

const { q } = ML_KEM_RING;
/** More marks than this would be a solid ring. */
const MAX_WIDTH_DRAWN = 7;

interface Worked {
  rule: string;
  results: number[];
  /** Where the dots are, before and after. */
  places: [Polynomial, Polynomial];
  sum(at: number): string;
}

function work(operation: Operation, f: Polynomial, g: Polynomial, d: number): Worked {
  const marks = 2 ** d;
  if (operation === "compress") {
    const results = f.map((x) => compress(x, d));
    const sum = (at: number): string =>
      `${f[at]} × ${marks} / ${q} = ${(((f[at] ?? 0) * marks) / q).toFixed(2)}: mark ${results[at]}`;
    return {
      rule: `round(x · ${marks} / q) mod ${marks}`,
      results,
      places: [f, results.map((y) => decompress(y, d))],
      sum,
    };
  }
  if (operation === "decompress") {
    const names = f.map((y) => mod(y, marks));
    const results = names.map((y) => decompress(y, d));
    const sum = (at: number): string =>
      `${names[at]} × ${q} / ${marks} = ${(((names[at] ?? 0) * q) / marks).toFixed(2)}: ${results[at]}`;
    return { rule: `round(y · q / ${marks})`, results, places: [names, results], sum };
  }
  const [results, sign] =
    operation === "add" ? [add(f, g, ML_KEM_RING), "+"] : [subtract(f, g, ML_KEM_RING), "−"];
  return {
    rule: `f[i] ${sign} g[i] mod q`,
    results,
    places: [f, results],
    sum: (at) => `${f[at]} ${sign} ${g[at]} ≡ ${results[at]}`,
  };
}

export function operationView(
  page: Page,
  operation: Operation,
  f: Polynomial,
  g: Polynomial,
  d: number,
): View {
  const cursor = cursorOf(page, 1, "step");
  const picked = page.integer("pick", 0, f.length - 1);
  const { rule, results, places, sum } = work(operation, f, g, d);
  const [before, after] = places;
  const moves = after.map((place, at) => centred(place - (before[at] ?? 0), q));
  const hasMarks = operation.endsWith("compress") && d <= MAX_WIDTH_DRAWN;
  const lines = ["take each of the 256 numbers", `give ${rule}`].map((text, at) => ({
    number: at + 1,
    depth: 0,
    text,
  }));
  return {
    cursor,
    timeline: {
      unit: "step",
      label: cursor.position ? "after" : "before",
      sections: [],
      stepsPerSecond: 1,
    },
    picture: (
      <Dial
        q={q}
        dots={(cursor.position ? after : before).map((value) => ({
          value,
          tone: "public",
          shape: "filled",
        }))}
        marks={hasMarks ? range(2 ** d).map((y) => decompress(y, d)) : []}
        centre={cursor.position ? `after ${operation}` : "before"}
        picked={picked}
        onPick={(pick) => page.set({ pick })}
      />
    ),
    caption: "Each dot is one of a polynomial’s 256 numbers. Click one for its arithmetic.",
    table: () => ({
      caption: `Each number before and after ${operation}`,
      columns: ["index", "input", "result", "moved by"],
      rows: results.map((result, at) => [at, before[at] ?? 0, result, moves[at] ?? 0]),
    }),
    algorithm: (
      <Algorithm
        title={
          operation.endsWith("compress")
            ? `FIPS 203, equation ${operation === "compress" ? 4.7 : 4.8}, d = ${d}`
            : "Polynomials add and subtract number by number"
        }
        lines={lines}
        current={[cursor.position + 1]}
        onPick={(line) => cursor.moveTo(Number(line) - 1)}
      />
    ),
    lens: (
      <>
        <h2 className="heading">Position {picked}, the ringed dot</h2>
        <dl className="sums">
          <dt>Sum</dt>
          <dd>{sum(picked)}</dd>
          <dt>It moves</dt>
          <dd>
            by {signed(moves[picked] ?? 0)}, to {after[picked]}
          </dd>
          <dt>Longest move</dt>
          <dd>{Math.max(...moves.map(Math.abs))}</dd>
        </dl>
        {operation === "compress" && (
          <p>
            The polynomial shrinks from 384 bytes to {32 * d}. With d = 1 there are two marks, and
            compressing is exactly reading a message bit.{" "}
            <a href="#/labs/compress">Write it yourself</a> in the lab.
          </p>
        )}
        {operation === "decompress" && (
          <p>
            A mark’s name is a small number. Decompressing spreads the names back round the dial.
          </p>
        )}
      </>
    ),
  };
}
