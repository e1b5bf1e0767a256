// What a test did to a design. With the design and its seed, this is the whole run.
import type { Level } from "../recording.ts";

export type Write = [name: string, element: number, value: Level];

/**
 * By frame: its time in picoseconds, and the writes that reached the design together. Frames that
 * only move a clock share one list, which makes a long run quick to send between workers.
 */
export interface Frames {
  times: number[];
  writes: Write[][];
}

/** Later frames are not kept, and the waveform ends there. */
const MAX_FRAMES = 100_000;

export class FrameRecorder {
  readonly frames: Frames = { times: [], writes: [] };
  readonly #toggles = new Map<string, Write[]>();
  #open: Write[] = [];

  write(...write: Write): void {
    if (this.frames.times.length < MAX_FRAMES) this.#open.push(write);
  }

  close(time: number): void {
    if (this.frames.times.length >= MAX_FRAMES) return;
    const [only, second] = this.#open;
    const key = only && !second && only[2] <= 1 ? only.join() : undefined;
    if (key && !this.#toggles.has(key)) this.#toggles.set(key, this.#open);
    this.frames.times.push(time);
    this.frames.writes.push(this.#toggles.get(key ?? "") ?? this.#open);
    this.#open = [];
  }
}
