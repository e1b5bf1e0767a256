// What a test did to a design's inputs. With the design and its seed, this is the whole run.
import type { Level } from "../recording.ts";

/** Writes that reached the design together. `time` is in picoseconds. */
export interface Frame {
  time: number;
  writes: [name: string, element: number, value: Level][];
}

/** Later frames are not kept, and the waveform ends there. */
export const MAX_FRAMES = 100_000;
