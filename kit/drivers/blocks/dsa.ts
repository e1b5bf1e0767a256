import type { Polynomial } from "../../../base/polynomial.ts";
import { ML_DSA_RING, residues } from "../../../base/polynomial.ts";
import type { ModelLoader } from "../../../wasm/platform.ts";
import type { Backend } from "../../model/kernels.ts";
import { transform } from "./ntt.ts";
import { pointwise, round, WIDE_GAMMA2 } from "./pointwise.ts";
import { onDemand } from "./ports.ts";
import { sampleBall, sampleBounded, sampleMask, sampleUniform } from "./samplers.ts";

const { q } = ML_DSA_RING;

/** ML-DSA's kernels on their blocks. Its hashes share ML-KEM's sponge. */
export function dsaKernels(load: ModelLoader, butterflies: number): Backend["kernels"] {
  const ntt = onDemand(load, `ntt-dsa-${butterflies}`);
  const [arithmetic, rounding] = [onDemand(load, "pointwise-dsa"), onDemand(load, "round")];
  const hinting = (operation: "make_hint" | "use_hint") =>
    rounding(
      (block, gamma2: number, z: Polynomial, r: Polynomial) =>
        round(block, operation, gamma2, r, z)[0],
    );
  return {
    dsa_ntt: ntt((block, f: Polynomial) => transform(block, residues(f, q), false)),
    dsa_inverse_ntt: ntt((block, f: Polynomial) => transform(block, residues(f, q), true)),
    dsa_multiply: arithmetic(pointwise("multiply", q)),
    dsa_add: arithmetic(pointwise("add", q)),
    dsa_subtract: arithmetic(pointwise("subtract", q)),
    dsa_sample_uniform: onDemand(load, "reject-dsa")(sampleUniform),
    dsa_sample_bounded: onDemand(load, "bounded")(sampleBounded),
    dsa_sample_mask: onDemand(load, "mask")(sampleMask),
    dsa_sample_ball: onDemand(load, "ball")(sampleBall),
    dsa_power2round: rounding((block, f: Polynomial) =>
      round(block, "power2round", WIDE_GAMMA2, f),
    ),
    dsa_decompose: rounding((block, gamma2: number, f: Polynomial) =>
      round(block, "decompose", gamma2, f),
    ),
    dsa_make_hint: hinting("make_hint"),
    dsa_use_hint: hinting("use_hint"),
  };
}
