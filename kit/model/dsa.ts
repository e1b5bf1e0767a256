// ML-DSA's parameter sets and messages, as model/pqlab/ml_dsa defines them.
import { HASH_FUNCTIONS, SHA2_FUNCTIONS } from "./kernels.ts";

export const ML_DSA_SETS = ["ML-DSA-44", "ML-DSA-65", "ML-DSA-87"] as const;
/** Version 3.1, from round 3. */
export const DILITHIUM_SETS = ["Dilithium2", "Dilithium3", "Dilithium5"] as const;
export type MlDsaSet = (typeof ML_DSA_SETS)[number];
export type DsaSet = MlDsaSet | (typeof DILITHIUM_SETS)[number];

/** In bytes. The first three are FIPS 204's Table 2. */
export const DSA_SIZES: Record<DsaSet, { pk: number; sk: number; signature: number }> = {
  "ML-DSA-44": { pk: 1312, sk: 2560, signature: 2420 },
  "ML-DSA-65": { pk: 1952, sk: 4032, signature: 3309 },
  "ML-DSA-87": { pk: 2592, sk: 4896, signature: 4627 },
  Dilithium2: { pk: 1312, sk: 2528, signature: 2420 },
  Dilithium3: { pk: 1952, sk: 4000, signature: 3293 },
  Dilithium5: { pk: 2592, sk: 4864, signature: 4595 },
};

export const PRE_HASHES = [...SHA2_FUNCTIONS, ...HASH_FUNCTIONS] as const;
export type PreHash = (typeof PRE_HASHES)[number];

/** What is signed: an application's message, the standard's M′ as it is, or an external μ. */
export type Signed =
  | { message: Uint8Array; context?: Uint8Array; preHash?: PreHash }
  | { formatted: Uint8Array }
  | { mu: Uint8Array };

/** The rnd of deterministic signing. */
export const NO_HEDGE = new Uint8Array(32);
