// The scene that shows high and low bits, and where a hint is needed.

import { minBy, partition, range } from "es-toolkit";
import { count, plural } from "../../../base/format.ts";
import { centred, ML_DSA_RING, mod } from "../../../base/polynomial.ts";
import { noted, type Step } from "../../../kit/model/trace.ts";
import type { Attempt } from "../../../kit/traces/dsa/attempts.ts";
import type { Signing } from "../../../kit/traces/dsa/signing.ts";
import { Algorithm } from "../../frame/Algorithm.tsx";
import { cursorOf } from "../../frame/cursor.ts";
import { Facts } from "../../frame/Facts.tsx";
import { Pickable } from "../../frame/Pickable.tsx";
import type { View } from "../../frame/view.ts";
import { Axes } from "../../ui/Axes.tsx";
import { Button } from "../../ui/Button.tsx";
import { Fill, type Size } from "../../ui/Fill.tsx";
import { signed } from "../../ui/format.ts";
import { isNarrow } from "../../ui/reflow.ts";
import type { DsaState } from "./scenes.tsx";

const { q, n } = ML_DSA_RING;

/** One number of w, from Alice's side and from Bob's. */
interface Coefficient {
  at: number;
  w: number;
  band: number;
  /** Of w − cs₂. */
  low: number;
  shift: number;
  hint: number;
  bobsW: number;
  bobsBand: number;
}

function coefficientsOf(attempt: Step, verify: Step): Coefficient[] {
  const all = (step: Step, name: string): number[] => noted<number[][]>(step, name).flat();
  const w1 = all(attempt, "w1");
  const r0 = all(attempt, "r0");
  const ct0 = all(attempt, "ct0");
  const h = all(attempt, "h");
  const approximate = all(verify, "w_approx");
  const recovered = all(verify, "w1_prime");
  return all(attempt, "w").map((w, at) => ({
    at,
    w,
    band: w1[at] ?? 0,
    hint: h[at] ?? 0,
    low: centred(r0[at] ?? 0, q),
    shift: centred(ct0[at] ?? 0, q),
    bobsW: approximate[at] ?? 0,
    bobsBand: recovered[at] ?? 0,
  }));
}

interface Props {
  shown: readonly Coefficient[];
  picked: Coefficient;
  gamma2: number;
  onPick(at: number): void;
}

function Bands({ size, shown, picked, gamma2, onPick }: Props & { size: Size }) {
  const bands = (q - 1) / (2 * gamma2);
  const box = { x: 34, y: 20, width: size.width - 66, height: size.height - 56 };
  const x = (low: number): number => box.x + ((low + gamma2) / (2 * gamma2)) * box.width;
  const y = (band: number): number =>
    box.y + ((bands - 0.5 - mod(band, bands)) / bands) * box.height;
  /** From Alice's number to Bob's. Past an edge it goes on from the other side of the next band. */
  function slip({ low, shift, band, hint }: Coefficient): string {
    const from = `M${x(low)} ${y(band)}`;
    if (!hint) return `${from}H${x(low + shift)}`;
    const way = Math.sign(shift);
    return `${from}H${x(way * gamma2)}M${x(-way * gamma2)} ${y(band + way)}H${x(low + shift - 2 * way * gamma2)}`;
  }
  const dots = (own: readonly Coefficient[], shape: string): string =>
    own.map(({ low, band }) => `M${x(low)} ${y(band)}${shape}`).join("");
  const [hinted, plain] = partition(shown, ({ hint }) => hint !== 0);
  const hints = plural(hinted.length, "hint");
  const row = Math.floor(picked.at / n);
  const isBrief = isNarrow(size.width);
  function point(px: number, py: number): void {
    const distance = ({ low, band }: Coefficient): number => Math.hypot(x(low) - px, y(band) - py);
    const nearest = minBy(shown, distance);
    if (nearest) onPick(nearest.at);
  }
  return (
    <Pickable
      label="One polynomial's numbers, by their high and low bits."
      announce={`Number ${picked.at % n} is in band ${picked.band}, with hint ${picked.hint}`}
      onPoint={point}
      onMove={(right, down) => onPick(picked.at + right + n * down)}
    >
      <svg aria-hidden="true">
        <Axes
          box={box}
          xTicks={[
            [x(-gamma2), "−γ₂"],
            [x(0), "0"],
            [x(gamma2), "γ₂"],
          ]}
          yTicks={range(bands)
            .filter((band) => band % (bands > 16 ? 4 : 1) === 0)
            .map((band) => [y(band), String(band)])}
          xLabel={`low bits${isBrief ? "" : ": the place in the band"}, where γ₂ = ${count(gamma2)}`}
          yLabel={`high bits: the band. ${isBrief ? `w[${row}]` : `Polynomial ${row} of w`} has ${hints}.`}
        />
        <path className="rule" opacity={0.45} d={plain.map(slip).join("")} />
        <path className="solid public" d={dots(plain, "m-2-2h4v4h-4z")} />
        <path className="curve noise" d={hinted.map(slip).join("")} />
        <path className="solid noise" d={dots(hinted, "m0-5l5 9h-10z")} />
        <path className="outline" d={slip(picked)} />
        <circle className="outline" cx={x(picked.low)} cy={y(picked.band)} r={8} />
      </svg>
    </Pickable>
  );
}

export function hintsView(
  page: DsaState,
  { set, traces }: Signing,
  attempts: readonly Attempt[],
): View {
  const { step, bounds } = attempts.at(-1) as Attempt;
  const all = coefficientsOf(step, traces.verify);
  const hints = all.filter(({ hint }) => hint).map(({ at }) => at);
  const cursor = cursorOf(page, all.length - 1, "number", { hint: hints[0] ?? 0 });
  const picked = all[cursor.position] as Coefficient;
  const { at, w, band, low, shift, hint, bobsW, bobsBand } = picked;
  const gamma2 = bounds.find(({ of }) => of === "ct0")?.limit ?? 1;
  const shown = all.slice(at - (at % n), at - (at % n) + n);
  const number = (value: number): string => count(value).replace("-", "−");
  return {
    cursor,
    timeline: {
      unit: "number",
      label: `w[${Math.floor(at / n)}], number ${at % n}`,
      sections: range(all.length / n).map((row) => ({ start: n * row, label: `w[${row}]` })),
      stepsPerSecond: 4,
    },
    picture: (
      <Fill className="reflows">
        {(size) => (
          <Bands size={size} shown={shown} picked={picked} gamma2={gamma2} onPick={cursor.moveTo} />
        )}
      </Fill>
    ),
    caption: `${set} in the Python model. A mark is Alice’s w − cs₂, and its line leads to Bob’s number. ▲ slips into another band, and needs a hint.`,
    table: () => ({
      caption: `Polynomial ${Math.floor(at / n)} of the attempt that was kept`,
      columns: ["index", "w", "w₁", "r₀", "ct₀", "h", "Bob’s w′", "Bob’s w₁′"],
      rows: shown.map((c) => [
        c.at % n,
        c.w,
        c.band,
        signed(c.low),
        signed(c.shift),
        c.hint,
        c.bobsW,
        c.bobsBand,
      ]),
    }),
    algorithm: (
      <Algorithm
        title="FIPS 204: Algorithms 36 to 40"
        lines={[
          { number: 37, depth: 0, text: "w₁ ← HighBits(w)", note: String(band) },
          { number: 38, depth: 0, text: "r₀ ← LowBits(w − cs₂)", note: number(low) },
          { number: 39, depth: 0, text: "h ← does ct₀ change the band?", note: String(hint) },
          { number: 40, depth: 0, text: "w₁′ ← UseHint(h, w′)", note: String(bobsBand) },
        ]}
        current={[hint ? 39 : 37]}
      />
    ),
    lens: (
      <>
        <Facts
          rows={[
            [
              "Alice’s w",
              `${number(w)} ≡ ${band} × ${number(2 * gamma2)} + (${number(centred(w - 2 * gamma2 * band, q))})`,
            ],
            ["Less cs₂", `low bits ${number(low)}`],
            ["Plus ct₀", `${number(low)} + (${number(shift)}) = ${number(low + shift)}`],
            ["Bob’s w′", number(bobsW)],
          ]}
        />
        <p>
          {hint ? (
            <b className="noise">
              ▲ That is past {shift > 0 ? "γ₂" : "−γ₂"}, so Bob’s number is one band too{" "}
              {shift > 0 ? "high" : "low"}. The hint sends him back.
            </b>
          ) : (
            <b className="public">■ That is still within ±γ₂, so Bob finds the band unaided.</b>
          )}
        </p>
        <p>
          Of {count(all.length)} numbers, {hints.length} need a hint. Listing their places takes a
          byte each, where t₀ would take 13 bits for every number.
        </p>
        <div>
          <Button onClick={() => cursor.moveTo(hints.find((place) => place > at) ?? hints[0] ?? 0)}>
            Next hint
          </Button>
        </div>
      </>
    ),
  };
}
