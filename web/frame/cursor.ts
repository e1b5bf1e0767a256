import { clamp } from "es-toolkit";
import { useEffect, useEffectEvent, useState } from "react";
import { lastAtOrBefore } from "../../wasm/recording.ts";
import { type Page, type Scene, setOne } from "./page.ts";
import type { Cursor } from "./timeline.ts";

/** `landmarks` are positions that the address may give by name, because they move with the input. */
export function cursorOf<Setting extends string>(
  page: Page<Scene, Setting>,
  last: number,
  name = "cycle" as NoInfer<Setting>,
  landmarks: Record<string, number> = {},
): Cursor {
  const landmark = Object.entries(landmarks).find(([word]) => word === page.text(name));
  return {
    position: landmark?.[1] ?? page.integer(name, 0, last),
    last,
    moveTo: (position) => setOne(page, name, clamp(Math.round(position), 0, last)),
  };
}

/** A cursor whose steps land only on `stops`, which are sorted, and on either end. */
export function withStops(cursor: Cursor, stops: readonly number[]): Cursor {
  const { position, last } = cursor;
  return {
    ...cursor,
    after(steps) {
      const from =
        steps > 0 ? lastAtOrBefore(stops, position) : lastAtOrBefore(stops, position - 1) + 1;
      return stops[from + steps] ?? (steps > 0 ? last : 0);
    },
  };
}

export interface Playback {
  /** 1 forward, -1 backward, 0 paused. */
  direction: number;
  toggle(direction: 1 | -1): void;
  /** Pauses, and then moves. */
  seek(position: number): void;
  step(steps: number): void;
}

/** Playing stops at either end, and when `scene` changes. */
export function usePlayback(cursor: Cursor, stepsPerSecond: number, scene: number): Playback {
  const [playing, setPlaying] = useState({ direction: 0, scene });
  if (playing.scene !== scene) setPlaying({ direction: 0, scene });
  const { direction } = playing;
  const setDirection = (next: number): void => setPlaying({ direction: next, scene });

  const advance = useEffectEvent((steps: number) => {
    const next = cursor.position + direction * steps;
    cursor.moveTo(next);
    if (next <= 0 || next >= cursor.last) setDirection(0);
  });

  useEffect(() => {
    if (!direction) return;
    let before = performance.now();
    /** The part of a step that time has earned and the cursor has not yet taken. */
    let owed = 0;
    let frame = requestAnimationFrame(function tick(now) {
      // A tab that was hidden goes on from where it was.
      owed += clamp((now - before) / 1000, 0, 0.25) * stepsPerSecond;
      before = now;
      if (owed >= 1) advance(Math.floor(owed));
      owed %= 1;
      frame = requestAnimationFrame(tick);
    });
    return () => cancelAnimationFrame(frame);
  }, [direction, stepsPerSecond]);

  function seek(position: number): void {
    setDirection(0);
    cursor.moveTo(position);
  }

  return {
    direction,
    toggle(wanted) {
      const [from, to] = wanted > 0 ? [0, cursor.last] : [cursor.last, 0];
      if (direction !== wanted && cursor.position === to) cursor.moveTo(from);
      setDirection(direction === wanted ? 0 : wanted);
    },
    seek,
    step: (steps) => seek(cursor.after?.(steps) ?? cursor.position + steps),
  };
}
