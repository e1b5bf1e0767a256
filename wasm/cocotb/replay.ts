// A test's waveform, made by running its frames again. Only the signals in view are kept.
import { range } from "es-toolkit";
import { type Level, levelOf, type Track } from "../recording.ts";
import { type SignalInfo, SimulationError } from "../simulator.ts";
import { writeVcd } from "../vcd.ts";
import { instantiate } from "./bridge.ts";
import type { TestRequest } from "./protocol.ts";
import type { Frames } from "./stimulus.ts";

export interface Replayable extends Pick<TestRequest, "model" | "seed"> {
  signals: readonly SignalInfo[];
  frames: Frames;
  /** With a clock, a column is a cycle, read just before its rising edge. Else it is a moment. */
  clock?: string;
}

/** Larger memories are left out of a VCD file. */
const MAX_DUMPED_DEPTH = 256;

/** A signal's name, or `name[i]` for an element, with the indices that the source uses. */
export function trackNames({ name, depth, dimensions }: SignalInfo): string[] {
  let names = [name];
  for (const [left, right] of dimensions ?? (depth ? [[0, depth - 1] as const] : [])) {
    const indices = range(Math.min(left, right), Math.max(left, right) + 1);
    names = names.flatMap((outer) => indices.map((index) => `${outer}[${index}]`));
  }
  return names;
}

/** Each column's time in picoseconds, and the tracks of `names`. Unknown names are left out.
 * `pause` is awaited now and then, so that a page can draw. */
export async function replay(
  { model, seed, frames, clock }: Replayable,
  names: readonly string[],
  pause?: () => Promise<void>,
): Promise<{ times: number[]; tracks: Track[] }> {
  const simulator = await instantiate(model, { seed });
  const wanted = new Set(names);
  const open = simulator.signals
    .filter(({ name, depth }) =>
      depth ? names.some((track) => track.startsWith(name)) : wanted.has(name),
    )
    .flatMap((info) =>
      trackNames(info).flatMap((name, element) => {
        const track = { name, width: info.width, cycles: [] as number[], values: [] as Level[] };
        return wanted.has(name) ? { track, element, signal: simulator.signal(info.name) } : [];
      }),
    );
  const times: number[] = [];
  function sample(time: number): void {
    for (const { track, signal, element } of open) {
      const value = levelOf(signal, element);
      if (value === track.values.at(-1)) continue;
      track.cycles.push(times.length);
      track.values.push(value);
    }
    times.push(time);
  }
  try {
    for (const [at, time] of frames.times.entries()) {
      const writes = frames.writes[at] ?? [];
      const rises = writes.some(([name, , value]) => name === clock && value);
      if (rises) sample(time);
      for (const [name, element, value] of writes) simulator.signal(name).set(value, element);
      simulator.settle?.();
      if (at % 256 === 0) await pause?.();
      // A test that ends in mid-cycle has most likely just read what it failed on.
      const isDue = clock
        ? !rises && at === frames.times.length - 1
        : time !== frames.times[at + 1];
      if (isDue) sample(time);
    }
  } catch (error) {
    // The waveform ends where the design stopped the test.
    if (!(error instanceof SimulationError)) throw error;
  }
  return { times, tracks: open.map(({ track }) => track) };
}

/** Every moment of the run, the clock's edges too. */
export async function wavesToVcd(run: Replayable, top: string): Promise<string> {
  const names = run.signals.filter(({ depth }) => depth <= MAX_DUMPED_DEPTH).flatMap(trackNames);
  const { times, tracks } = await replay({ ...run, clock: undefined }, names);
  const timeOf = (column: number): number => times[column] ?? 0;
  return writeVcd(tracks, top, {
    comment: "Simulated by pqlab.",
    unit: "1ps",
    timeOf,
    end: (times.at(-1) ?? 0) + 1,
  });
}
