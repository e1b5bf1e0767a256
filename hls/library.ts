// The names of the designs in hls/blocks.

export const NTT_DESIGNS = [
  "ntt_baseline",
  "ntt_pipelined",
  "ntt_partitioned",
  "ntt_banked",
] as const;

export const LIBRARY_DESIGNS = [
  ...NTT_DESIGNS,
  "keccak_f",
  "shake256",
  "sha3",
  "expand_a",
  "vector_add",
  "ml_kem",
] as const;

export type LibraryDesign = (typeof LIBRARY_DESIGNS)[number];
