import type { Signal, SignalInfo, Simulator, Snapshot } from "./simulator.ts";
import { SimulationError } from "./simulator.ts";

export type Level = number | bigint;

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
  let [low, high] = [-1, sorted.length - 1];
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
  readonly #simulator: Simulator;
  readonly #tracks = new Map<string, OpenTrack>();
  readonly #origin: number;
  #snapshots: Snapshot[] = [];
  #snapshotInterval = 64;
  #lastCycle = 0;

  /** Records all that `work` does to the simulator that it is handed. */
  constructor(simulator: Simulator, work: (recorded: Simulator) => void) {
    this.#simulator = simulator;
    this.#origin = simulator.cycle;
    for (const info of simulator.signals) {
      if (info.depth > MAX_TRACKED_DEPTH || /(^|\.)clk_i$/.test(info.name)) continue;
      for (const track of openTracks(simulator, info)) this.#tracks.set(track.name, track);
    }
    work(this.#recordedSimulator());
    this.#sample();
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

  /** The simulator itself at a cycle, memories and all: the nearest snapshot, played forward. */
  stateAt(cycle: number): Simulator {
    const simulator = this.#simulator;
    const target = Math.max(0, Math.min(cycle, this.#lastCycle));
    const snapshot = this.#snapshots[Math.floor(target / this.#snapshotInterval)];
    if (!snapshot) throw new SimulationError(`no snapshot comes before cycle ${cycle}`);
    simulator.restore(snapshot);
    const inputs = [...this.#tracks.values()].filter(({ signal }) => signal.role === "input");
    for (let at = snapshot.cycle - this.#origin; ; at++) {
      for (const { name, signal, element } of inputs) signal.set(this.level(name, at), element);
      if (at === target) return simulator;
      simulator.step();
    }
  }

  #sample(): void {
    const cycle = this.#simulator.cycle - this.#origin;
    this.#lastCycle = cycle;
    for (const { signal, element, width, cycles, values } of this.#tracks.values()) {
      const value = width > 53 ? signal.getBig(element) : signal.get(element);
      if (value === values.at(-1)) continue;
      cycles.push(cycle);
      values.push(value);
    }
    if (cycle % this.#snapshotInterval) return;
    this.#snapshots.push(this.#simulator.snapshot());
    // Thinning out keeps a long run's memory bounded.
    if (this.#snapshots.length > MAX_SNAPSHOTS) {
      this.#snapshots = this.#snapshots.filter((_, index) => index % 2 === 0);
      this.#snapshotInterval *= 2;
    }
  }

  #recordedSimulator(): Simulator {
    const simulator = this.#simulator;
    const step = (): void => {
      this.#sample();
      simulator.step();
    };
    return {
      signals: simulator.signals,
      get cycle() {
        return simulator.cycle;
      },
      signal: (name) => simulator.signal(name),
      step,
      run(cycles) {
        for (let done = 0; done < cycles; done++) step();
      },
      runUntil(name, limit) {
        for (let cycles = 0; cycles <= limit; cycles++) {
          if (simulator.signal(name).get()) return cycles;
          step();
        }
        throw new SimulationError(`${name} stayed low for ${limit} cycles`);
      },
      snapshot: () => simulator.snapshot(),
      restore() {
        throw new SimulationError("a run cannot go back while it is being recorded");
      },
    };
  }
}
