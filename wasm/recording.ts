import type { Signal, SignalInfo, Simulator, Snapshot } from "./simulator.ts";
import { SimulationError } from "./simulator.ts";

export type Level = number | bigint;

/** A number where one can hold the signal, and else a bigint. */
export const levelOf = (signal: Signal, element = 0): Level =>
  signal.width > 53 ? signal.getBig(element) : signal.get(element);

/** One signal, or one element of a small array, as a list of its changes. */
export interface Track {
  readonly name: string;
  readonly width: number;
  readonly cycles: readonly number[];
  readonly values: readonly Level[];
}

interface OpenTrack extends Track {
  readonly signal: Signal;
  readonly element: number;
  readonly cycles: number[];
  readonly values: Level[];
}

/** Deeper arrays are memories: they are not tracked, and `stateAt` shows them. */
const MAX_TRACKED_DEPTH = 25;
const MAX_SNAPSHOTS = 16;

/** The position of the last item that is at most `target`, in a sorted list. */
export function lastAtOrBefore(sorted: readonly number[], target: number): number {
  let low = -1;
  let high = sorted.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((sorted[middle] ?? 0) <= target) low = middle;
    else high = middle - 1;
  }
  return low;
}

function openTracks(simulator: Simulator, { name, width, depth }: SignalInfo): OpenTrack[] {
  const signal = simulator.signal(name);
  return Array.from({ length: Math.max(depth, 1) }, (_, element) => {
    const trackName = depth ? `${name}[${element}]` : name;
    return { name: trackName, width, signal, element, cycles: [], values: [] };
  });
}

/**
 * A run that can be read at any cycle, backwards too. Cycle 0 is when the recording began, and a
 * cycle's values are those just before the clock edge that ends it.
 */
export class Recording {
  /** Drive this, and then call `finish`. */
  readonly recorded: Simulator;
  readonly #simulator: Simulator;
  readonly #tracks = new Map<string, OpenTrack>();
  readonly #origin: number;
  readonly #only?: readonly string[];
  #snapshots: Snapshot[] = [];
  #snapshotInterval = 64;
  #lastCycle = 0;

  /**
   * With `only`, just those signals and the inputs are kept, and the simulator runs at full speed
   * from one of their changes to the next: that is how millions of cycles are recorded.
   */
  constructor(simulator: Simulator, only?: readonly string[]) {
    this.#simulator = simulator;
    this.#origin = simulator.cycle;
    this.#only = only;
    for (const info of simulator.signals) {
      const isWanted = only ? only.includes(info.name) : info.depth <= MAX_TRACKED_DEPTH;
      if (!(isWanted || info.role === "input") || /(^|\.)clk_i$/.test(info.name)) continue;
      for (const track of openTracks(simulator, info)) this.#tracks.set(track.name, track);
    }
    this.recorded = this.#recordedSimulator();
  }

  /** All that `work` does to the simulator that it is handed. */
  static of(simulator: Simulator, work: (recorded: Simulator) => void, only?: readonly string[]) {
    const recording = new Recording(simulator, only);
    work(recording.recorded);
    return recording.finish();
  }

  finish(): this {
    this.#sample();
    return this;
  }

  get lastCycle(): number {
    return this.#lastCycle;
  }

  get tracks(): Track[] {
    return [...this.#tracks.values()];
  }

  has(name: string): boolean {
    return this.#tracks.has(name);
  }

  track(name: string): Track {
    const track = this.#tracks.get(name);
    if (!track) throw new SimulationError(`${name} was not recorded`);
    return track;
  }

  level(name: string, cycle: number): Level {
    const { cycles, values } = this.track(name);
    return values[lastAtOrBefore(cycles, cycle)] ?? 0;
  }

  number(name: string, cycle: number): number {
    return Number(this.level(name, cycle));
  }

  /** The cycles in which a one-bit signal is high. */
  cyclesWhen(name: string): number[] {
    const { cycles, values } = this.track(name);
    return cycles.flatMap((from, at) => {
      const length = values[at] ? (cycles[at + 1] ?? this.#lastCycle + 1) - from : 0;
      return Array.from({ length }, (_, offset) => from + offset);
    });
  }

  /** The simulator itself at a cycle, memories and all: the nearest snapshot, played forward. */
  stateAt(cycle: number): Simulator {
    const simulator = this.#simulator;
    const target = Math.max(0, Math.min(cycle, this.#lastCycle));
    const snapshot = this.#snapshots.findLast((taken) => taken.cycle - this.#origin <= target);
    if (!snapshot) throw new SimulationError("the recording has not begun");
    simulator.restore(snapshot);
    const inputs = [...this.#tracks.values()].filter(({ signal }) => signal.role === "input");
    for (;;) {
      const now = simulator.cycle - this.#origin;
      for (const { name, signal, element } of inputs) signal.set(this.level(name, now), element);
      if (now === target) return simulator;
      const changes = inputs.map(({ cycles }) => cycles[lastAtOrBefore(cycles, now) + 1] ?? target);
      simulator.run(Math.min(target, ...changes) - now);
    }
  }

  #sample(): void {
    const cycle = this.#simulator.cycle - this.#origin;
    this.#lastCycle = cycle;
    for (const { signal, element, cycles, values } of this.#tracks.values()) {
      const value = levelOf(signal, element);
      if (value === values.at(-1)) continue;
      cycles.push(cycle);
      values.push(value);
    }
    const latest = this.#snapshots.at(-1);
    if (latest && this.#simulator.cycle - latest.cycle < this.#snapshotInterval) return;
    this.#snapshots.push(this.#simulator.snapshot());
    // Thinning out keeps a long run's memory bounded.
    if (this.#snapshots.length > MAX_SNAPSHOTS) {
      this.#snapshots = this.#snapshots.filter((_, index) => index % 2 === 0);
      this.#snapshotInterval *= 2;
    }
  }

  /** Records this cycle, and goes on for as long as nothing that matters can have changed. */
  #advance(limit: number, alsoWatched: readonly string[]): number {
    this.#sample();
    if (this.#only) return this.#simulator.runUntilChange([...this.#only, ...alsoWatched], limit);
    this.#simulator.step();
    return 1;
  }

  #recordedSimulator(): Simulator {
    const simulator = this.#simulator;
    const runWhile = (goesOn: () => boolean, limit: number, watched: readonly string[] = []) => {
      let cycles = 0;
      while (cycles < limit && goesOn()) cycles += this.#advance(limit - cycles, watched);
      return cycles;
    };
    const unsupported = (): never => {
      throw new SimulationError("a run that is being recorded cannot go back to a snapshot");
    };
    return {
      signals: simulator.signals,
      get cycle() {
        return simulator.cycle;
      },
      signal: (name) => simulator.signal(name),
      step: () => void this.#advance(1, []),
      run: (cycles) => void runWhile(() => true, cycles),
      runUntil(name, limit) {
        const isLow = (): boolean => !simulator.signal(name).get();
        const cycles = runWhile(isLow, limit, [name]);
        if (isLow()) throw new SimulationError(`${name} stayed low for ${limit} cycles`);
        return cycles;
      },
      runUntilChange(names, limit) {
        const levels = names
          .map((name) => simulator.signal(name))
          .map((one) => [one, levelOf(one)] as const);
        return runWhile(() => levels.every(([one, level]) => levelOf(one) === level), limit, names);
      },
      snapshot: () => simulator.snapshot(),
      restore: unsupported,
    };
  }
}
