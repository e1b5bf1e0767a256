// What each value of the trace is. Line numbers are FIPS 203's.
import { ML_KEM_RING } from "../../../base/polynomial.ts";
import type { Glossary } from "../../walkthrough/glossary.ts";

const MATRIX =
  "Each entry is drawn evenly from a hash of ρ and its place. It counts as already transformed.";

const ALGORITHMS: Glossary["algorithms"] = {
  "ML-KEM.KeyGen": {
    title: "ML-KEM.KeyGen_internal, Algorithm 16",
    values: {
      d: ["d", "secret", "in", "32 random bytes", "The seed of the keys. Whoever has it has them."],
      z: [
        "z",
        "secret",
        "in",
        "32 random bytes",
        "Kept for making decoy keys when a ciphertext is rejected.",
      ],
      ek: [
        "ek",
        "public",
        2,
        "K-PKE’s encryption key",
        "The encapsulation key, which Alice publishes.",
      ],
      dk: [
        "dk",
        "secret",
        3,
        "dk(PKE) ‖ ek ‖ H(ek) ‖ z",
        "The decapsulation key. It holds ek too, because Alice will have to encrypt. ‖ joins bytes.",
      ],
    },
  },
  "K-PKE.KeyGen": {
    title: "K-PKE.KeyGen, Algorithm 13",
    values: {
      rho: [
        "ρ",
        "public",
        1,
        "the first half of G(d ‖ k)",
        "The seed of the matrix. G is SHA3-512, and k is the number of polynomials in the secret.",
      ],
      sigma: [
        "σ",
        "secret",
        1,
        "the second half",
        "The seed of the secret and the noise, from the same hash as ρ.",
      ],
      A_hat: ["Â", "public", 5, "SampleNTT(ρ ‖ j ‖ i)", MATRIX],
      s: [
        "s",
        "secret",
        9,
        "CBD(PRF(σ, N))",
        "The secret: small numbers. PRF is SHAKE256, and N counts up, so that each polynomial differs.",
      ],
      e: ["e", "noise", 13, "CBD(PRF(σ, N))", "The noise that stops anyone from solving for s."],
      s_hat: [
        "ŝ",
        "secret",
        16,
        "NTT(s)",
        "The secret, ready for multiplying. It no longer looks small.",
      ],
      e_hat: [
        "ê",
        "noise",
        17,
        "NTT(e)",
        "The noise, transformed so that it can be added to a product.",
      ],
      t_hat: [
        "t̂",
        "public",
        18,
        "Â ∘ ŝ + ê",
        "The LWE equations. ∘ multiplies transforms, pair by pair.",
      ],
      ek_PKE: [
        "ek(PKE)",
        "public",
        19,
        "Encode(t̂) ‖ ρ",
        "t̂ at 12 bits a number, and the seed of the matrix.",
      ],
      dk_PKE: ["dk(PKE)", "secret", 20, "Encode(ŝ)", "ŝ at 12 bits a number."],
    },
  },
  "ML-KEM.Encaps": {
    title: "ML-KEM.Encaps_internal, Algorithm 17",
    values: {
      m: [
        "m",
        "message",
        "in",
        "32 random bytes",
        "The message: 256 bits, one for each number of a polynomial.",
      ],
      K: [
        "K",
        "secret",
        1,
        "the first half of G(m ‖ H(ek))",
        "The shared key. Hashing ek in ties it to Alice. H is SHA3-256.",
      ],
      r: [
        "r",
        "secret",
        1,
        "the second half",
        "The seed of all of Bob’s noise, from the same hash as K.",
      ],
      c: ["c", "public", 2, "K-PKE.Encrypt(ek, m, r)", "The ciphertext, which Bob sends."],
    },
  },
  "K-PKE.Encrypt": {
    title: "K-PKE.Encrypt, Algorithm 14",
    values: {
      t_hat: [
        "t̂",
        "public",
        2,
        "Decode(the start of ek)",
        "Alice’s equations, unpacked from her public key.",
      ],
      rho: ["ρ", "public", 3, "the end of ek", "The seed of her matrix."],
      A_hat: ["Â", "public", 6, "SampleNTT(ρ ‖ j ‖ i)", `The same matrix as Alice’s. ${MATRIX}`],
      y: ["y", "secret", 10, "CBD(PRF(r, N))", "The sender’s own small secret, used once."],
      e1: ["e₁", "noise", 14, "CBD(PRF(r, N))", "The noise that hides y in u."],
      e2: ["e₂", "noise", 17, "CBD(PRF(r, N))", "The noise in v."],
      y_hat: ["ŷ", "secret", 18, "NTT(y)", "y, ready for multiplying."],
      u: [
        "u",
        "public",
        19,
        "NTT⁻¹(Âᵀ ∘ ŷ) + e₁",
        "The hint, from which only s can rebuild the large term.",
      ],
      mu: ["μ", "message", 20, "Decompress₁(m)", "Each bit of m, as 0 or as half of q."],
      v: ["v", "public", 21, "NTT⁻¹(t̂ᵀ ∘ ŷ) + e₂ + μ", "The message, buried under the large term."],
      c1: [
        "c₁",
        "public",
        22,
        "Encode(Compress(u))",
        "u, with a bit or two of each number thrown away.",
      ],
      c2: [
        "c₂",
        "public",
        23,
        "Encode(Compress(v))",
        "v, with most of its bits thrown away. Its error is not multiplied by s, so it can afford that.",
      ],
    },
  },
  "Key check": {
    title: "The key’s hash check, section 7.3",
    values: {
      test: [
        "test",
        "public",
        3,
        "H(the ek inside dk)",
        "It must equal the hash stored in dk, or the key is damaged and is refused.",
      ],
    },
  },
  "K-PKE.Decrypt": {
    title: "K-PKE.Decrypt, Algorithm 15",
    values: {
      u_prime: ["u′", "public", 3, "Decompress(Decode(c₁))", "Nearly Bob’s u."],
      v_prime: ["v′", "public", 4, "Decompress(Decode(c₂))", "Nearly Bob’s v."],
      s_hat: ["ŝ", "secret", 5, "Decode(dk(PKE))", "Alice’s secret, unpacked."],
      w: [
        "w",
        "message",
        6,
        "v′ − NTT⁻¹(ŝᵀ ∘ NTT(u′))",
        "The large terms have cancelled. Each number is near 0, or near half of q, which is drawn as a full bar up or down.",
      ],
      m: ["m′", "message", 7, "Encode(Compress₁(w))", "The message, as Alice reads it."],
    },
  },
  "ML-KEM.Decaps": {
    title: "ML-KEM.Decaps_internal, Algorithm 18",
    values: {
      K_prime: [
        "K′",
        "secret",
        6,
        "the first half of G(m′ ‖ h)",
        "The key, if the ciphertext is honest. h is the stored H(ek).",
      ],
      r_prime: ["r′", "secret", 6, "the second half", "The seed that Bob should have used."],
      K_bar: [
        "K̄",
        "secret",
        7,
        "J(z ‖ c)",
        "The decoy. It is always worked out, so that the time does not tell. J is SHAKE256.",
      ],
      c_prime: [
        "c′",
        "public",
        8,
        "K-PKE.Encrypt(ek, m′, r′)",
        "The ciphertext that Bob should have sent.",
      ],
      K: [
        "K",
        "secret",
        12,
        "K′ if c = c′, and K̄ if not",
        "Alice’s key. Nothing tells her caller which of the two it is.",
      ],
    },
  },
};

export const GLOSSARY: Glossary = {
  standard: "FIPS 203",
  q: ML_KEM_RING.q,
  algorithms: ALGORITHMS,
  isInner: (algorithm) => algorithm.startsWith("K-PKE"),
};
