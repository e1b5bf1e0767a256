// Drives the blocks that take one coefficient a cycle: pq_pointwise, pq_compress and pq_round.

import { InputError } from "../../../base/errors.ts";
import type { Polynomial } from "../../../base/polynomial.ts";
import { ML_DSA_RING, mod } from "../../../base/polynomial.ts";
import type { Simulator } from "../../../wasm/simulator.ts";
import { drive } from "../ports.ts";
import { throughPipeline } from "./pipeline.ts";

const OPERATIONS = ["add", "subtract", "multiply"] as const;
const ROUNDINGS = ["power2round", "decompose", "make_hint", "use_hint"] as const;

const NARROW_GAMMA2 = (ML_DSA_RING.q - 1) / 88;
export const WIDE_GAMMA2 = (ML_DSA_RING.q - 1) / 32;

export function pointwise(
  block: Simulator,
  operation: (typeof OPERATIONS)[number],
  q: number,
  f: Polynomial,
  g: Polynomial,
): Polynomial {
  drive(block, { operation_i: OPERATIONS.indexOf(operation) });
  const pairs = f.map((a, at) => ({ a_i: mod(a, q), b_i: mod(g[at] ?? 0, q) }));
  return throughPipeline(block, pairs, ["r_o"]).flat();
}

export function compress(
  block: Simulator,
  direction: "compress" | "decompress",
  d: number,
  f: Polynomial,
): Polynomial {
  drive(block, { decompress_i: Number(direction === "decompress"), d_i: d });
  const inputs = f.map((x_i) => ({ x_i }));
  return throughPipeline(block, inputs, ["r_o"]).flat();
}

/** The high parts or hints, and the low parts. */
export function round(
  block: Simulator,
  operation: (typeof ROUNDINGS)[number],
  gamma2: number,
  r: Polynomial,
  z: Polynomial = [],
): [Polynomial, Polynomial] {
  if (gamma2 !== NARROW_GAMMA2 && gamma2 !== WIDE_GAMMA2)
    throw new InputError(`γ2 is ${NARROW_GAMMA2} or ${WIDE_GAMMA2}, not ${gamma2}`);
  drive(block, {
    operation_i: ROUNDINGS.indexOf(operation),
    wide_i: Number(gamma2 === WIDE_GAMMA2),
  });
  const inputs = r.map((r_i, at) => ({ r_i, z_i: z[at] ?? 0 }));
  const parts = throughPipeline(block, inputs, ["high_o", "low_o"]);
  return [parts.map(([high = 0]) => high), parts.map(([, low = 0]) => low)];
}

/** MakeHint(z, r), or UseHint(h, r). The block takes z and h on one port. */
export function hint(
  block: Simulator,
  operation: "make_hint" | "use_hint",
  gamma2: number,
  r: Polynomial,
  zOrH: Polynomial,
): Polynomial {
  const [high] = round(block, operation, gamma2, r, zOrH);
  return high;
}
