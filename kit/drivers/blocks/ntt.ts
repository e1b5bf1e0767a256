// Drives pq_ntt and pq_basemul at their ports.

import type { Polynomial } from "../../../base/polynomial.ts";
import type { Simulator } from "../../../wasm/simulator.ts";
import { drive, pulse } from "../ports.ts";
import { throughPipeline } from "./pipeline.ts";

/** Far more than any working transform takes. */
const TRANSFORM_CYCLE_LIMIT = 10_000;

export function loadPolynomial(ntt: Simulator, f: Polynomial): void {
  for (const [index, value] of f.entries()) {
    drive(ntt, { write_i: 1, index_i: index, data_i: value });
    ntt.step();
  }
  drive(ntt, { write_i: 0, index_i: 0, data_i: 0 });
}

/** `readCycles` is how long the design may take to answer an index. */
export function unloadPolynomial(ntt: Simulator, n: number, readCycles = 1): number[] {
  return Array.from({ length: n }, (_, index) => {
    drive(ntt, { index_i: index });
    for (let cycle = 0; cycle < readCycles; cycle++) ntt.step();
    return ntt.signal("data_o").get();
  });
}

/** Transforms what is loaded, and returns the cycles from start_i to done_o. */
export function transformInPlace(ntt: Simulator, inverse: boolean): number {
  drive(ntt, { inverse_i: Number(inverse) });
  pulse(ntt, "start_i");
  return 1 + ntt.runUntil("done_o", TRANSFORM_CYCLE_LIMIT);
}

export function transform(ntt: Simulator, f: Polynomial, inverse: boolean): number[] {
  loadPolynomial(ntt, f);
  transformInPlace(ntt, inverse);
  return unloadPolynomial(ntt, f.length);
}

export function multiplyPairs(basemul: Simulator, f: Polynomial, g: Polynomial): number[] {
  const pairs = Array.from({ length: f.length / 2 }, (_, pair_i) => {
    const [a0_i = 0, a1_i = 0] = f.slice(2 * pair_i, 2 * pair_i + 2);
    const [b0_i = 0, b1_i = 0] = g.slice(2 * pair_i, 2 * pair_i + 2);
    return { pair_i, a0_i, a1_i, b0_i, b1_i };
  });
  return throughPipeline(basemul, pairs, ["c0_o", "c1_o"]).flat();
}
