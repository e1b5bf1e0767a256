// The figures of McNay, Lyu, Lam and Kattimani, in their Cornell ECE 6775 report of 2024.
import type { Area } from "../../../wasm/yosys/synthesis.ts";

/** The report states no clock. The scripts of its repository ask for 9 or 10 ns. */
export const LOGIC_MEGAHERTZ = 100;
export const SHORTEST_PERIOD_NANOSECONDS = 9;

const shares = (bram36: number, dsp: number, ff: number, lut: number): Area => ({
  lut,
  ff,
  bram36,
  dsp,
});

/** Vivado HLS's estimates for the NTT and its inverse. Areas are in percent of a Zedboard. */
export const TRIES = {
  baseline: { cycles: 6916, percent: shares(1, 26, 2, 5) },
  pipelined: { cycles: 2070, percent: shares(1, 5, 10, 65) },
  partitioned: { cycles: 1597, percent: shares(6, 92, 20, 74) },
};

/** Figure 3: the two designs that went on the board. */
export const FINAL_KERNEL = { forward: 2610, inverse: 4378, percent: shares(6, 58, 14, 46) };
export const WHOLE_DESIGN = { cycles: 501_435, percent: shares(35, 84, 13, 57) };

/** Figure 4, in ms for a batch of encapsulations, measured on the board. */
export const BATCH = 20;
export const TIMES = { software: 120.859, ntt: 105.463, whole: 84.05 };
export const NTT_SPLIT = { hardware: 28.354, software: 77.108 };

/** In percent of the time in software. */
export const PROFILE = { sampling: 25, transforms: 30, montgomery: 35 };
export const AMDAHL_PERCENT = 42;
