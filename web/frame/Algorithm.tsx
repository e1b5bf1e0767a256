import type { ReactNode } from "react";
import type { Cursor } from "./timeline.ts";

export interface Line {
  /** As the standard numbers it. */
  number: number | string;
  /** What `current` and `onPick` know it by, where two lines share a number. */
  id?: string;
  depth: number;
  text: ReactNode;
  /** The line's variables at the cursor. */
  note?: string;
}

interface Props {
  title: string;
  lines: readonly Line[];
  current: readonly Line["number"][];
  /** Moves the cursor to where this line next runs. */
  onPick?(number: Line["number"]): void;
}

export function Algorithm({ title, lines, current, onPick }: Props) {
  return (
    <section className="algorithm" aria-label="Algorithm">
      <h2 className="heading">{title}</h2>
      <ol>
        {lines.map(({ number, id = number, depth, text, note }) => (
          <li key={id}>
            <button
              type="button"
              aria-current={current.includes(id) ? "step" : undefined}
              disabled={!onPick}
              onClick={() => onPick?.(id)}
            >
              <span className="line-number">{number}</span>
              <span className="line-text" style={{ paddingLeft: `${depth * 12}px` }}>
                {text}
              </span>
              <span className="line-note">{note}</span>
            </button>
          </li>
        ))}
      </ol>
    </section>
  );
}

interface PhasesProps {
  title: string;
  texts: readonly string[];
  /** The cursor's position as each phase begins. */
  starts: readonly number[];
  cursor: Cursor;
}

/** An algorithm whose lines run once each, in order. */
export function Phases({ title, texts, starts, cursor }: PhasesProps) {
  return (
    <Algorithm
      title={title}
      lines={texts.map((text, at) => ({ number: at + 1, depth: 0, text }))}
      current={[1 + starts.findLastIndex((start) => start <= cursor.position)]}
      onPick={(line) => cursor.moveTo(starts[Number(line) - 1] ?? 0)}
    />
  );
}
