// The scenes with the toy's matrices: making t, and trying to solve for s.
import { dot, eliminate, SIZE, type Toy } from "../../../kit/explorers/lwe/toy.ts";
import { centred } from "../../../kit/explorers/polynomial.ts";
import { Algorithm } from "../../explorer/Algorithm.tsx";
import { cursorOf } from "../../explorer/cursor.ts";
import type { View } from "../../explorer/Explorer.tsx";
import type { Page } from "../../explorer/page.ts";
import { range, signed } from "../../ui/format.ts";
import { Role, type Tone } from "../../ui/Role.tsx";

type Entry = number | string;

interface MatrixProps {
  name: string;
  tone: Tone;
  rows: readonly (readonly Entry[])[];
  current?: readonly (number | undefined)[];
}

function Matrix({ name, tone, rows, current = [] }: MatrixProps) {
  return (
    <div className={tone}>
      <p className="matrix-name">
        <Role of={tone}>{name}</Role>
      </p>
      <div className="matrix-rows">
        {range(rows.length).map((i) => (
          <div key={i} aria-current={current.includes(i) || undefined}>
            {range(rows[i]?.length ?? 0).map((j) => (
              <span key={j}>{String(rows[i]?.[j]).replace("-", "−")}</span>
            ))}
          </div>
        ))}
      </div>
    </div>
  );
}

const upright = (vector: readonly Entry[]): Entry[][] => vector.map((entry) => [entry]);
export const factor = (value: number): string => (value < 0 ? `(${signed(value)})` : String(value));
export const listed = (vector: readonly number[]): string => `(${vector.map(signed).join(", ")})`;

export function equationsView(page: Page, { q, A, s, e, t }: Toy): View {
  const cursor = cursorOf(page, SIZE - 1, "step");
  const i = cursor.position;
  const [row = [], noise = 0] = [A[i], e[i]];
  const total = dot(row, s) + noise;
  const lines = range(SIZE).map((at) => ({
    number: at + 1,
    depth: 0,
    text: `row ${at + 1} of A times s, plus its noise`,
    note: at <= i ? String(t[at]) : undefined,
  }));
  return {
    cursor,
    timeline: { unit: "row", label: `row ${i + 1} of ${SIZE}`, sections: [], stepsPerSecond: 0.7 },
    picture: (
      <div className="worked">
        <div className="matrices">
          <Matrix name="public A" tone="public" rows={A} current={[i]} />
          <span>·</span>
          <Matrix name="secret s" tone="secret" rows={upright(s)} current={range(SIZE)} />
          <span>+</span>
          <Matrix name="noise e" tone="noise" rows={upright(e)} current={[i]} />
          <span>≡</span>
          <Matrix
            name="public t"
            tone="public"
            rows={upright(t.map((value, at) => (at <= i ? value : "?")))}
            current={[i]}
          />
        </div>
        <p className="worked-line" aria-live="polite">
          {range(SIZE).map((j) => (
            <span key={j}>
              <span className="public">{row[j]}</span>·
              <span className="secret">{factor(s[j] ?? 0)}</span> +{" "}
            </span>
          ))}
          <span className="noise">{factor(noise)}</span> = {total !== t[i] && `${signed(total)} ≡ `}
          <b className="public">{t[i]}</b>
        </p>
      </div>
    ),
    caption: `A toy, in no standard. ≡ means equal once multiples of q = ${q} are added or taken away.`,
    table: () => ({
      caption: "A, s, e and t",
      columns: ["row", "A", "s", "e", "t"],
      rows: A.map((entries, at) => [at + 1, entries.join(" "), s[at] ?? 0, e[at] ?? 0, t[at] ?? 0]),
    }),
    algorithm: (
      <Algorithm
        title="Making a key: t = A·s + e"
        lines={lines}
        current={[i + 1]}
        onPick={(line) => cursor.moveTo(Number(line) - 1)}
      />
    ),
    lens: (
      <>
        <p>
          The <i>public key</i> is <Role of="public">A and t</Role>. The <i>private key</i> is{" "}
          <Role of="secret">s</Role>. The <Role of="noise">noise</Role> is thrown away: not even the
          key’s owner needs it again.
        </p>
        <p>
          The columns of A are the arrows of the last scene, s says how many steps to take along
          each, and t is the point that was nudged off the lattice.
        </p>
        <p className="caption">
          This secret could be found by trying all 27 small ones. ML-KEM-768’s has 768 numbers.
        </p>
      </>
    ),
  };
}

export function eliminationView(page: Page, toy: Toy): View {
  const steps = eliminate(toy);
  const cursor = cursorOf(page, steps.length - 1, "step");
  const { equations = [], did, changed } = steps[cursor.position] ?? {};
  const found = equations.map(({ t }) => centred(t, toy.q));
  const isRight = found.every((value, at) => value === toy.s[at]);
  const isDone = cursor.position === cursor.last;
  return {
    cursor,
    timeline: { unit: "step", sections: [], stepsPerSecond: 1 },
    picture: (
      <div className="worked">
        <div className="matrices">
          <Matrix
            name="what is left of A"
            tone="public"
            rows={equations.map(({ a }) => a)}
            current={[changed]}
          />
          <span>·</span>
          <Matrix name="s" tone="secret" rows={upright(["?", "?", "?"])} />
          <span>≡</span>
          <Matrix
            name="of t"
            tone="public"
            rows={upright(equations.map(({ t }) => t))}
            current={[changed]}
          />
          <span />
          <Matrix
            name="its hidden error"
            tone="noise"
            rows={upright(equations.map(({ noise }) => noise))}
            current={[changed]}
          />
        </div>
        <p className="worked-line" aria-live="polite">
          {isDone ? (
            <b className={isRight ? "message" : "wrong"}>
              {isRight
                ? `✓ s = ${listed(found)}: the secret is found`
                : `✕ It gives ${listed(found)}, and s is ${listed(toy.s)}`}
            </b>
          ) : (
            did
          )}
        </p>
      </div>
    ),
    caption: `The error column is for you: an attacker cannot see it. All sums are modulo ${toy.q}.`,
    table: () => ({
      caption: `The equations after step ${cursor.position}`,
      columns: ["row", "A", "t", "error"],
      rows: equations.map(({ a, t, noise }, at) => [at + 1, a.join(" "), t, noise]),
    }),
    algorithm: (
      <Algorithm
        title="Gaussian elimination"
        lines={steps.map((step, at) => ({ number: at, depth: 0, text: step.did }))}
        current={[cursor.position]}
        onPick={(line) => cursor.moveTo(Number(line))}
      />
    ),
    lens: (
      <>
        <p>
          The aim is ones down the diagonal and zeros elsewhere. Each row then gives one number of
          s.
        </p>
        <p>
          There are no fractions on a clock. To divide by a number, multiply by the one that makes
          it 1. Because q is prime, there always is one.
        </p>
      </>
    ),
  };
}
