// The scene that shows each attempt at a signature, and the bounds that it broke.

import { count, plural } from "../../../base/format.ts";
import { centred, ML_DSA_RING } from "../../../base/polynomial.ts";
import { noted } from "../../../kit/model/trace.ts";
import { type Attempt, BOUNDED, type Bound } from "../../../kit/traces/dsa/attempts.ts";
import { Algorithm } from "../../frame/Algorithm.tsx";
import { cursorOf } from "../../frame/cursor.ts";
import { RowTable } from "../../frame/RowTable.tsx";
import type { View } from "../../frame/view.ts";
import { Axes, crossPath } from "../../ui/Axes.tsx";
import { Fill } from "../../ui/Fill.tsx";
import type { DsaState } from "./scenes.tsx";

const BOUNDS: Record<Bound["of"], { name: string; rule: string; line: number; why: string }> = {
  z: {
    name: "largest of z",
    rule: "‖z‖ ≥ γ₁ − β",
    line: 23,
    why: "Not every secret could have put a number of z this far out, so showing it would say something of s₁.",
  },
  r0: {
    name: "largest of r₀",
    rule: "‖r₀‖ ≥ γ₂ − β",
    line: 23,
    why: "A number lies so near the edge of its band that c·s₂ may have pushed it over. Bob could then find another commitment, and it would say something of s₂.",
  },
  ct0: {
    name: "largest of ct₀",
    rule: "‖ct₀‖ ≥ γ₂",
    line: 28,
    why: "A number could slip farther than a one-bit hint can undo.",
  },
  h: {
    name: "hints",
    rule: "h has more than ω ones",
    line: 28,
    why: "The signature has room for only ω hints.",
  },
};

/** The plot shows this many times the margin β below the end of the range. */
const DEPTH = 14;

function Edge({ attempt, bound, beta }: { attempt: Attempt; bound: Bound; beta: number }) {
  const sizes = noted<number[][]>(attempt.step, bound.of)
    .flat()
    .map((a) => Math.abs(centred(a, ML_DSA_RING.q)));
  const top = bound.limit + 2 * beta;
  const bottom = bound.limit - DEPTH * beta;
  return (
    <Fill>
      {({ width, height }) => {
        const box = { x: 62, y: 20, width: width - 76, height: height - 56 };
        const x = (at: number): number => box.x + (at / sizes.length) * box.width;
        const y = (size: number): number => box.y + ((top - size) / (top - bottom)) * box.height;
        const near = [...sizes.entries()].filter(([, size]) => size > bottom);
        return (
          <svg
            role="img"
            aria-label={`The ${BOUNDS[bound.of].name} is ${bound.size}, and must be below ${bound.limit}`}
          >
            <Axes
              box={box}
              xTicks={[0, sizes.length].map((at) => [x(at), count(at)])}
              yTicks={[bound.limit, bottom].map((size) => [y(size), count(size)])}
              xLabel="position"
              yLabel={`The numbers of ${bound.of === "z" ? "z" : "r₀"} farthest from 0`}
            />
            <rect className="tinted wrong" {...box} height={y(bound.limit) - box.y} />
            {near.map(([at, size]) =>
              size < bound.limit ? (
                <circle key={at} className="solid public" cx={x(at)} cy={y(size)} r={3} />
              ) : (
                <path key={at} className="curve wrong" d={crossPath(x(at), y(size), 4.5)} />
              ),
            )}
          </svg>
        );
      }}
    </Fill>
  );
}

const boundIn = ({ bounds }: Attempt, of: Bound["of"]) => bounds.find((bound) => bound.of === of);

function cellOf(attempt: Attempt, of: Bound["of"]): string {
  const bound = boundIn(attempt, of);
  return bound
    ? `${attempt.broken.includes(bound) ? "✕ " : ""}${count(bound.size)}`
    : "not reached";
}

export function attemptsView(page: DsaState, set: string, attempts: readonly Attempt[]): View {
  const cursor = cursorOf(page, attempts.length - 1, "step");
  const attempt = attempts[cursor.position] as Attempt;
  const kept = attempts.at(-1) as Attempt;
  const limitOf = (of: Bound["of"]): number => boundIn(kept, of)?.limit ?? 0;
  const beta = limitOf("ct0") - limitOf("r0");
  const table = {
    caption: "Each attempt’s sizes, and the limits that they must stay below",
    columns: ["attempt", ...BOUNDED.map((of) => `${BOUNDS[of].name} < ${count(limitOf(of))}`)],
    rows: attempts.map((one, at) => [
      `${at + 1}: ${one.broken.length ? "rejected" : "kept"}`,
      ...BOUNDED.map((of) => cellOf(one, of)),
    ]),
  };
  return {
    cursor,
    timeline: {
      unit: "attempt",
      label: `attempt ${cursor.position + 1} of ${attempts.length}`,
      sections: [],
      stepsPerSecond: 1,
    },
    picture: (
      <>
        <RowTable {...table} cursor={cursor} className="attempts" />
        <div className="edges reflows">
          {attempt.bounds.slice(0, 2).map((bound) => (
            <Edge key={bound.of} attempt={attempt} bound={bound} beta={beta} />
          ))}
        </div>
      </>
    ),
    caption: `${set} in the Python model. The plots show only the outermost sliver of each range; the tinted part is forbidden. β is ${beta}.`,
    table: () => table,
    algorithm: (
      <Algorithm
        title="FIPS 204: the checks of Algorithm 7"
        lines={[
          ...BOUNDED.map((of) => ({
            id: of,
            number: BOUNDS[of].line,
            depth: 0,
            text: `if ${BOUNDS[of].rule}, start again`,
          })),
          { id: "kept", number: 33, depth: 0, text: "σ ← c̃ ‖ z ‖ h" },
        ]}
        current={attempt.broken.length ? attempt.broken.map(({ of }) => of) : ["kept"]}
      />
    ),
    lens: (
      <>
        {attempt.broken.map(({ of, size, limit }) => (
          <p key={of}>
            <b className="wrong">
              ✕{" "}
              {of === "h"
                ? `There are ${size} hints, and the limit is ${limit - 1}.`
                : `The ${BOUNDS[of].name} is ${count(size)}, and must be below ${count(limit)}.`}
            </b>{" "}
            {BOUNDS[of].why}
          </p>
        ))}
        {attempt === kept && (
          <p>
            <b className="message">
              ✓ All four bounds hold, after {plural(attempts.length, "attempt")}.
            </b>{" "}
            Every z that is left is equally likely, whatever the secret. Nothing of the other
            attempts is ever shown.
          </p>
        )}
        <p>
          <button
            type="button"
            className="num"
            onClick={() => {
              page.goTo(2);
              page.set({ attempt: cursor.position + 1, step: "end" });
            }}
          >
            Walk through this attempt’s values
          </button>
        </p>
        <p className="caption">‖z‖ is how far from zero its farthest number is.</p>
      </>
    ),
  };
}
