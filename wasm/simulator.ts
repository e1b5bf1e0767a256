/** What every view, driver and test sees of a design, whatever simulates it. */

export type Bounds = readonly [left: number, right: number];

export interface SignalInfo {
  /** The path below the top module, such as `g_lane[0].u_butterfly.product_q`. */
  readonly name: string;
  readonly width: number;
  /** The number of elements of a memory or unpacked array; 0 for any other signal. */
  readonly depth: number;
  readonly role: "input" | "output" | "internal";
  /** The rest is as the source declares it, where the simulator knows. */
  readonly signed?: boolean;
  readonly range?: Bounds;
  /** Of an array. Its elements are numbered from 0, lowest index first, row by row. */
  readonly dimensions?: readonly Bounds[];
  /** Whether some register is clocked by it. */
  readonly isClock?: boolean;
  /** A register or memory that can be set, as an input can. */
  readonly isWritable?: boolean;
}

/** Values are unsigned. `element` picks from an array. Inputs and writable signals can be set. */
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
  /** Acts on the inputs that were set, as reading any signal also does. */
  settle?(): void;
}

export class SimulationError extends Error {}

export const MAX_CYCLES_A_CALL = 2 ** 31 - 1;

export function checkCycles(cycles: number): void {
  if (!Number.isInteger(cycles) || cycles < 0 || cycles > MAX_CYCLES_A_CALL) {
    throw new SimulationError(`cannot run for ${cycles} cycles`);
  }
}

export function checkElement({ name, depth }: SignalInfo, element: number): void {
  if (!(element >= 0 && element < Math.max(depth, 1))) {
    throw new SimulationError(`${name} has no element ${element}`);
  }
}

/** Compiled code trusts that the bits above a port's width are zero. */
export function checkWrite(info: SignalInfo, value: number | bigint, element: number): void {
  const { name, width, role, isWritable } = info;
  if (role !== "input" && !isWritable) throw new SimulationError(`${name} is not an input`);
  const fits =
    typeof value === "number"
      ? Number.isInteger(value) && value >= 0 && value < 2 ** width
      : value === BigInt.asUintN(width, value);
  if (!fits) throw new SimulationError(`${value} does not fit the ${width} bits of ${name}`);
  checkElement(info, element);
}
