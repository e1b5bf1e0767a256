import type { ComponentProps, MouseEvent } from "react";
import { Button } from "./Button.tsx";

/** A click handler that takes a double click as one click. */
export const oncePerGesture =
  (act: () => void) =>
  ({ detail: clicksSoFar }: MouseEvent): void => {
    if (clicksSoFar <= 1) act();
  };

type Props = Omit<ComponentProps<typeof Button>, "onClick" | "children"> & {
  isRunning: boolean;
  onStart(): void;
  onStop(): void;
  startLabel?: string;
  stopLabel?: string;
};

/** One button that starts work and stops it. A double click or a held key acts only once. */
export function StartStop({
  isRunning,
  onStart,
  onStop,
  startLabel = "Run",
  stopLabel = "Stop",
  ...button
}: Props) {
  return (
    <Button
      {...button}
      onClick={oncePerGesture(isRunning ? onStop : onStart)}
      onKeyDown={(event) => {
        if (event.repeat && event.key === "Enter") event.preventDefault();
      }}
    >
      {isRunning ? stopLabel : startLabel}
    </Button>
  );
}
