// What each value of ML-DSA's traces is. Line numbers are FIPS 204's.
import { ML_DSA_RING } from "../../../base/polynomial.ts";
import type { Glossary } from "../../walkthrough/glossary.ts";

const MATRIX =
  "Each entry is drawn evenly from SHAKE128 of ρ and its place: 23 bits at a time, dropping any that reach q. It counts as already transformed. All three operations grow it afresh, and it is most of their hashing.";
const MU =
  "What is really signed: a hash of the public key’s hash and the message. M′ is the message, or its pre-hash, behind the context. It needs no secret, so it may be worked out elsewhere.";
const CHALLENGE =
  "The challenge: τ numbers are 1 or −1, shuffled among zeros. So c times a small secret is still small, at most β = τ·η.";

export const GLOSSARY: Glossary = {
  standard: "FIPS 204",
  q: ML_DSA_RING.q,
  isInner: (algorithm) => algorithm === "Attempt",
  algorithms: {
    "ML-DSA.KeyGen": {
      title: "ML-DSA.KeyGen_internal, Algorithm 6",
      values: {
        xi: [
          "ξ",
          "secret",
          "in",
          "32 random bytes",
          "The seed of the keys. Whoever has it has them.",
        ],
        rho: [
          "ρ",
          "public",
          1,
          "the start of H(ξ ‖ k ‖ ℓ)",
          "The seed of the matrix, which has k rows and ℓ columns. H is SHAKE256.",
        ],
        rho_prime: ["ρ′", "secret", 1, "the next 64 bytes", "The seed of the two secrets."],
        K: ["K", "secret", 1, "the last 32", "Kept for making each signature’s mask."],
        A_hat: ["Â", "public", 3, "ExpandA(ρ)", MATRIX],
        s1: [
          "s₁",
          "secret",
          4,
          "ExpandS(ρ′)",
          "The secret: numbers from −η to η, each from half a byte.",
        ],
        s2: [
          "s₂",
          "noise",
          4,
          "the rest of ExpandS(ρ′)",
          "LWE’s noise. Unlike ML-KEM’s, it is kept: signing needs it.",
        ],
        t: [
          "t",
          "public",
          5,
          "NTT⁻¹(Â ∘ NTT(s₁)) + s₂",
          "LWE again. It need not be hidden, but it is large.",
        ],
        t1: [
          "t₁",
          "public",
          6,
          "the high part of Power2Round(t)",
          "The top 10 of t’s 23 bits. Only these are published, which more than halves the key.",
        ],
        t0: [
          "t₀",
          "noise",
          6,
          "the low part",
          "The other 13 bits. The verifier lacks them, and each signature’s hints make up for that.",
        ],
        pk: ["pk", "public", 8, "ρ ‖ t₁", "The public key. ‖ joins bytes."],
        tr: [
          "tr",
          "public",
          9,
          "H(pk)",
          "It goes into every signature’s hash, which ties the signature to this key.",
        ],
        sk: ["sk", "secret", 10, "ρ ‖ K ‖ tr ‖ s₁ ‖ s₂ ‖ t₀", "The private key."],
      },
    },
    "ML-DSA.Sign": {
      title: "ML-DSA.Sign_internal, Algorithm 7",
      values: {
        s1_hat: ["ŝ₁", "secret", 2, "NTT(s₁)", "Transformed once, for all the attempts."],
        s2_hat: ["ŝ₂", "noise", 3, "NTT(s₂)", "Transformed once, for all the attempts."],
        t0_hat: ["t̂₀", "noise", 4, "NTT(t₀)", "Transformed once, for all the attempts."],
        A_hat: ["Â", "public", 5, "ExpandA(ρ)", MATRIX],
        mu: ["μ", "message", 6, "H(tr ‖ M′)", MU],
        rho_2prime: [
          "ρ″",
          "secret",
          7,
          "H(K ‖ rnd ‖ μ)",
          "The seed of the masks. Hedged signing draws rnd afresh; deterministic signing takes zeros, and so repeats itself.",
        ],
        sigma: [
          "σ",
          "public",
          33,
          "c̃ ‖ z ‖ h",
          "The signature, from the first attempt that kept all four bounds.",
        ],
      },
    },
    Attempt: {
      title: "one attempt of Algorithm 7",
      values: {
        y: [
          "y",
          "secret",
          11,
          "ExpandMask(ρ″, κ)",
          "The mask: numbers drawn evenly up to ±γ₁. κ counts up, so each attempt has its own. Using one mask for two challenges would give s₁ away.",
        ],
        w: ["w", "secret", 12, "NTT⁻¹(Â ∘ NTT(y))", "The mask, through the matrix."],
        w1: [
          "w₁",
          "public",
          13,
          "HighBits(w)",
          "The commitment: only which band of 2γ₂ each number lies in.",
        ],
        c_tilde: [
          "c̃",
          "public",
          15,
          "H(μ ‖ w₁)",
          "It depends on the commitment, so Alice cannot choose that to suit it.",
        ],
        c: ["c", "public", 16, "SampleInBall(c̃)", CHALLENGE],
        cs1: [
          "cs₁",
          "secret",
          18,
          "NTT⁻¹(ĉ ∘ ŝ₁)",
          "Tiny beside the mask that is about to hide it.",
        ],
        cs2: ["cs₂", "noise", 19, "NTT⁻¹(ĉ ∘ ŝ₂)", "The verifier’s w will be off by this much."],
        z: [
          "z",
          "public",
          20,
          "y + cs₁",
          "The response. It may be shown only if every number is below γ₁ − β.",
        ],
        r0: [
          "r₀",
          "secret",
          21,
          "LowBits(w − cs₂)",
          "If every number is below γ₂ − β, then taking cs₂ off moved none into another band.",
        ],
        ct0: [
          "ct₀",
          "noise",
          25,
          "NTT⁻¹(ĉ ∘ t̂₀)",
          "The verifier lacks t₀, so his w will be off by this too. It must be below γ₂.",
        ],
        h: [
          "h",
          "public",
          26,
          "MakeHint(−ct₀, w − cs₂ + ct₀)",
          "The hints: 1 wherever ct₀ pushes a number into the next band. At most ω fit in a signature.",
        ],
      },
    },
    "ML-DSA.Verify": {
      title: "ML-DSA.Verify_internal, Algorithm 8",
      values: {
        t1: ["t₁", "public", 1, "from the public key", "The top 10 bits of t."],
        c_tilde: [
          "c̃",
          "public",
          2,
          "from the signature",
          "The hash that Bob will try to make again.",
        ],
        z: [
          "z",
          "public",
          2,
          "from the signature",
          "The response. Bob checks that it is small: anyone could find a large one that fits.",
        ],
        h: [
          "h",
          "public",
          2,
          "from the signature",
          "The hints. They have just one valid encoding, and any other is refused.",
        ],
        A_hat: ["Â", "public", 5, "ExpandA(ρ)", MATRIX],
        tr: ["tr", "public", 6, "H(pk)", "The public key’s hash."],
        mu: ["μ", "message", 7, "H(tr ‖ M′)", MU],
        c: ["c", "public", 8, "SampleInBall(c̃)", CHALLENGE],
        w_approx: [
          "w′",
          "public",
          9,
          "Az − c·t₁·2¹³",
          "Put in z = y + cs₁ and t = As₁ + s₂, and the secret cancels. This is w − cs₂ + ct₀: nearly Alice’s w.",
        ],
        w1_prime: [
          "w₁′",
          "public",
          10,
          "UseHint(h, w′)",
          "With the hints, exactly Alice’s commitment, if all is honest.",
        ],
        c_tilde_prime: [
          "c̃′",
          "public",
          12,
          "H(μ ‖ w₁′)",
          "The signature is valid if this is c̃, and z is small.",
        ],
      },
    },
  },
};
