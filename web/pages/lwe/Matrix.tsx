import { range } from "es-toolkit";
import type { ReactNode } from "react";
import { signed } from "../../ui/format.ts";
import { Role, type Tone } from "../../ui/Role.tsx";

interface Props {
  name: string;
  tone: Tone;
  rows: readonly (readonly ReactNode[])[];
  current?: readonly (number | undefined)[];
}

export const upright = <T,>(vector: readonly T[]): T[][] => vector.map((entry) => [entry]);

export function Matrix({ name, tone, rows, current = [] }: Props) {
  const show = (entry: ReactNode): ReactNode => (typeof entry === "number" ? signed(entry) : entry);
  return (
    <div className={tone}>
      <p className="matrix-name">
        <Role of={tone}>{name}</Role>
      </p>
      <div className="matrix-rows">
        {range(rows.length).map((i) => (
          <div key={i} aria-current={current.includes(i) || undefined}>
            {range(rows[i]?.length ?? 0).map((j) => (
              <div key={j}>{show(rows[i]?.[j])}</div>
            ))}
          </div>
        ))}
      </div>
    </div>
  );
}

interface KeyProps extends Record<"s" | "e" | "t", readonly ReactNode[]> {
  A: Props["rows"];
  row: number;
  /** The row's arithmetic. */
  children: ReactNode;
}

/** A·s + e ≡ t, worked out down to a row. Its entries are numbers in the toy, and strips at real size. */
export function KeyEquation({ A, s, e, t, row, children }: KeyProps) {
  return (
    <div className="worked">
      <div className="matrices">
        <Matrix name="public A" tone="public" rows={A} current={[row]} />
        <span>·</span>
        <Matrix name="secret s" tone="secret" rows={upright(s)} current={range(s.length)} />
        <span>+</span>
        <Matrix name="noise e" tone="noise" rows={upright(e)} current={[row]} />
        <span>≡</span>
        <Matrix
          name="public t"
          tone="public"
          rows={upright(t.map((entry, at) => (at <= row ? entry : "?")))}
          current={[row]}
        />
      </div>
      <p className="worked-line" aria-live="polite">
        {children}
      </p>
    </div>
  );
}
