// A compiled design. It is plain data, so it can be sent to any worker and run there.
import type { SignalInfo } from "../simulator.ts";

/** The module's first functions. Each domain's `sample` and `commit` follow, in that order. */
export const FUNCTIONS = {
  /** One clock cycle of a design with `fastClock`. */
  tick: 0,
  /** Sets each domain's `fired`, and updates the latches. */
  sense: 1,
  showOutputs: 2,
  showInternals: 3,
  firstDomain: 4,
} as const;

/** Addresses count bytes, and a value takes whole words of 64 bits. */
export interface PlacedSignal extends SignalInfo {
  /** The address of each word of each element. A RAM has `ram` instead. */
  addresses: number[];
  /** Of a register: where each bit of each element is kept, in bits from the start of the memory. */
  stateBits?: number[];
  /** `order` has, for each element within a row, its place from the row's low end. */
  ram?: { address: number; rowBytes: number; order: number[] };
}

/** A `$display` or an assertion. At `address` is a word that says it ran, and then its arguments. */
export interface Print {
  address: number;
  format: string;
  argumentBits: number;
}

/** All that happens on one list of edges. */
export interface Domain {
  fired: number;
  prints: Print[];
}

export interface Program {
  code: Uint8Array<ArrayBuffer>;
  /** The memory at power-up, and which of its bits nothing sets. */
  initial: BigUint64Array;
  unknown: BigUint64Array;
  signals: PlacedSignal[];
  /** The input that `step` toggles. */
  clock?: string;
  /** Set if that clock's rising edge is all that happens in a cycle: where its last level is kept. */
  fastClock?: number;
  /** Where the asynchronous resets' last levels are kept. */
  resetLevels: number[];
  domains: Domain[];
  startPrints: Print[];
  /** Those of combinational blocks. */
  changePrints: Print[];
  operations: number;
}
