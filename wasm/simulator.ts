/** What every view, driver and test sees of a design, whatever simulates it. */

export interface SignalInfo {
  /** The path below the top module, such as `g_lane[0].u_butterfly.product_q`. */
  readonly name: string;
  readonly width: number;
  /** The number of elements of a memory or unpacked array; 0 for any other signal. */
  readonly depth: number;
  readonly role: "input" | "output" | "internal";
}

/** Values are unsigned. `element` picks from an array. Only inputs can be set. */
export interface Signal extends SignalInfo {
  /** For signals of up to 53 bits. */
  get(element?: number): number;
  getBig(element?: number): bigint;
  set(value: number | bigint, element?: number): void;
}

/** A design's whole state, good only for the simulator that took it. */
export interface Snapshot {
  readonly cycle: number;
  readonly state: Uint8Array;
}

export interface Simulator {
  readonly signals: readonly SignalInfo[];
  /** Rising clock edges so far. */
  readonly cycle: number;
  signal(name: string): Signal;
  step(): void;
  run(cycles: number): void;
  /** Clocks until the one-bit signal is high, and returns the cycles that took. Throws at `limit`. */
  runUntil(name: string, limit: number): number;
  /** Clocks until one of these signals changes or `limit` is reached, and returns the cycles. */
  runUntilChange(names: readonly string[], limit: number): number;
  snapshot(): Snapshot;
  restore(snapshot: Snapshot): void;
}

export class SimulationError extends Error {}
