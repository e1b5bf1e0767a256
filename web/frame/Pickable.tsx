import type { KeyboardEvent, MouseEvent, ReactNode } from "react";
import { pointIn } from "../site/presenting.ts";

const MOVES: Record<string, readonly [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

interface Props {
  label: string;
  /** What is selected, with its value, for screen readers. */
  announce?: string;
  onPoint(x: number, y: number): void;
  /** Whether `onPoint` also follows a drag. */
  drags?: boolean;
  onMove(right: number, down: number): void;
  onEnter?(): void;
  onClear?(): void;
  children: ReactNode;
}

/** A picture with one keyboard focus: Tab enters it, and the arrows then move the selection. */
export function Pickable({
  label,
  announce,
  onPoint,
  drags,
  onMove,
  onEnter,
  onClear,
  children,
}: Props) {
  function press(event: KeyboardEvent): void {
    const move = MOVES[event.key];
    const scale = event.shiftKey ? 8 : 1;
    if (move) onMove(move[0] * scale, move[1] * scale);
    else if (event.key === "Enter") onEnter?.();
    else if (event.key === "Escape") onClear?.();
    else return;
    event.preventDefault();
  }
  function point(event: MouseEvent): void {
    const { x, y } = pointIn(event);
    onPoint(x, y);
  }
  // A click leaves the focus outside, so that the arrows go on stepping the cursor.
  function keepFocusOut(event: MouseEvent): void {
    event.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  }
  return (
    <div
      className={drags ? "pickable fill drags" : "pickable fill"}
      role="application"
      aria-label={`${label} Arrow keys move the selection.`}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes its own keys
      tabIndex={0}
      onKeyDown={press}
      onMouseDown={keepFocusOut}
      onPointerDown={point}
      onPointerMove={(event) => drags && event.buttons && point(event)}
    >
      {children}
      <span className="visually-hidden" aria-live="polite">
        {announce}
      </span>
    </div>
  );
}
