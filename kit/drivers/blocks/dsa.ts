import { ML_DSA_RING, residues } from "../../../base/polynomial.ts";
import type { ModelLoader } from "../../../wasm/platform.ts";
import type { Backend } from "../../model/kernels.ts";
import { transform } from "./ntt.ts";
import { OnDemand } from "./on-demand.ts";
import { hint, pointwise, round, WIDE_GAMMA2 } from "./pointwise.ts";
import { sampleBall, sampleBounded, sampleMask, sampleUniform } from "./samplers.ts";

const { q } = ML_DSA_RING;

/** ML-DSA's kernels on their blocks. Its hashes share ML-KEM's sponge. */
export function dsaKernels(load: ModelLoader, butterflies: number): Backend["kernels"] {
  const ntt = new OnDemand(load, `ntt-dsa-${butterflies}`);
  const arithmetic = new OnDemand(load, "pointwise-dsa");
  const rounding = new OnDemand(load, "round");
  const reject = new OnDemand(load, "reject-dsa");
  const bounded = new OnDemand(load, "bounded");
  const mask = new OnDemand(load, "mask");
  const ball = new OnDemand(load, "ball");
  return {
    dsa_ntt: (f) => ntt.run(transform, residues(f, q), false),
    dsa_inverse_ntt: (f) => ntt.run(transform, residues(f, q), true),
    dsa_multiply: (f, g) => arithmetic.run(pointwise, "multiply", q, f, g),
    dsa_add: (f, g) => arithmetic.run(pointwise, "add", q, f, g),
    dsa_subtract: (f, g) => arithmetic.run(pointwise, "subtract", q, f, g),
    dsa_sample_uniform: (data, wanted) => reject.run(sampleUniform, data, wanted),
    dsa_sample_bounded: (eta, data, wanted) => bounded.run(sampleBounded, eta, data, wanted),
    dsa_sample_mask: (bits, data) => mask.run(sampleMask, bits, data),
    dsa_sample_ball: (tau, data) => ball.run(sampleBall, tau, data),
    // Power2Round has no γ2, so either will do.
    dsa_power2round: (f) => rounding.run(round, "power2round", WIDE_GAMMA2, f),
    dsa_decompose: (gamma2, f) => rounding.run(round, "decompose", gamma2, f),
    dsa_make_hint: (gamma2, z, r) => rounding.run(hint, "make_hint", gamma2, r, z),
    dsa_use_hint: (gamma2, h, r) => rounding.run(hint, "use_hint", gamma2, r, h),
  };
}
