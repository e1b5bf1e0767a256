// The lines of the standards' algorithms, in our own notation. "13.9" is Algorithm 13, line 9.
import { type CoreSet, isKemSet } from "../../drivers/core/packets.ts";

/** Each table is in the order that the standard runs them: a callee's lines stand at its call. */
const FIPS_203: Record<string, string> = {
  "13.1": "ρ, σ ← G(d, k)",
  "13.5": "Â ← a uniform matrix, from ρ",
  "13.9": "s ← small noise, from σ",
  "13.13": "e ← small noise, from σ",
  "13.16": "ŝ ← NTT(s)",
  "13.17": "ê ← NTT(e)",
  "13.18": "t̂ ← Â ŝ + ê",
  "13.19": "ek ← t̂ packed, and ρ",
  "13.20": "pack ŝ for the private key",
  "16.3": "dk ← ŝ, ek, H(ek), z",
  "17.1": "K, r ← G(m, H(ek))",
  "21.0": "check that dk holds H(ek)",
  "15.3": "u′ ← decompress the first part of c",
  "15.4": "v′ ← decompress the rest of c",
  "15.5": "unpack ŝ",
  "15.6": "w ← v′ − NTT⁻¹(ŝ · NTT(u′))",
  "15.7": "m′ ← w, rounded to bits",
  "18.6": "K′, r′ ← G(m′, h)",
  "18.7": "K̄ ← J(z, c), the decoy key",
  "14.2": "unpack t̂ from ek",
  "14.6": "Â ← a uniform matrix, from ρ",
  "14.10": "y ← small noise, from r",
  "14.14": "e₁ ← small noise, from r",
  "14.17": "e₂ ← small noise, from r",
  "14.18": "ŷ ← NTT(y)",
  "14.19": "u ← NTT⁻¹(Âᵀ ŷ) + e₁",
  "14.20": "μ ← each bit of m, times q/2",
  "14.21": "v ← NTT⁻¹(t̂ · ŷ) + e₂ + μ",
  "14.22": "c₁ ← u, compressed",
  "14.23": "c₂ ← v, compressed",
  "18.9": "compare c with the new ciphertext",
  "18.10": "if they differ, K′ ← K̄",
};

const FIPS_204: Record<string, string> = {
  "6.1": "ρ, ρ′, K ← H(ξ, k, ℓ)",
  "6.3": "Â ← a uniform matrix, from ρ",
  "6.4": "s₁, s₂ ← small secrets, from ρ′",
  "6.5": "t ← NTT⁻¹(Â NTT(s₁)) + s₂",
  "6.6": "t₁, t₀ ← the high and low bits of t",
  "6.8": "pk ← ρ, and t’s high bits t₁",
  "6.9": "tr ← H(pk)",
  "6.10": "sk ← ρ, K, tr, s₁, s₂, and t’s low bits t₀",
  "7.1": "unpack s₁, s₂ and t₀ from sk",
  "7.2": "ŝ₁ ← NTT(s₁)",
  "7.3": "ŝ₂ ← NTT(s₂)",
  "7.4": "t̂₀ ← NTT(t₀)",
  "7.5": "Â ← a uniform matrix, from ρ",
  "7.6": "μ ← H(tr, message)",
  "7.7": "ρ″ ← H(K, rnd, μ)",
  "7.11": "y ← a fresh mask, from ρ″ and κ",
  "7.12": "w ← NTT⁻¹(Â NTT(y))",
  "7.13": "w₁ ← the high bits of w",
  "7.15": "c̃ ← H(μ, w₁)",
  "7.16": "c ← a few ±1s, placed by c̃",
  "7.17": "ĉ ← NTT(c)",
  "7.18": "cs₁ ← NTT⁻¹(ĉ ŝ₁)",
  "7.19": "cs₂ ← NTT⁻¹(ĉ ŝ₂)",
  "7.20": "z ← y + cs₁",
  "7.21": "r₀ ← the low bits of w − cs₂",
  "7.23": "reject if z or r₀ is too large",
  "7.25": "ct₀ ← NTT⁻¹(ĉ t̂₀)",
  "7.26": "h ← where ct₀ changes the high bits",
  "7.28": "reject if ct₀ is too large, or h too full",
  "7.33": "σ ← c̃, z and h, packed",
  "8.1": "unpack t₁ from pk",
  "8.2": "unpack c̃, z and h from σ",
  "8.3": "refuse hints that are malformed",
  "8.5": "Â ← a uniform matrix, from ρ",
  "8.6": "tr ← H(pk)",
  "8.7": "μ ← H(tr, message)",
  "8.8": "c ← a few ±1s, placed by c̃",
  "8.9": "w′ ← A z − c t₁ 2¹³, by NTTs",
  "8.10": "w₁′ ← the high bits of w′, mended by h",
  "8.12": "c̃′ ← H(μ, w₁′)",
  "8.13": "accept if c̃′ = c̃, and z is small",
};

export const standardOf = (set: CoreSet) =>
  isKemSet(set) ? { name: "FIPS 203", steps: FIPS_203 } : { name: "FIPS 204", steps: FIPS_204 };

/** The hash check is in the standard's text, and has no line. */
export const stepLabel = (step: string): string => (step === "21.0" ? "§7.3" : step);

/** What was too large, by the step of the check that rejected an attempt. */
export const REJECTIONS: Record<string, string> = {
  "7.21": "r₀",
  "7.23": "z",
  "7.26": "h",
  "7.28": "ct₀",
};
