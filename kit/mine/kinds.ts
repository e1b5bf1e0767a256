// What a student’s design can stand in for.

export const BLOCK_KINDS = ["fqmul", "reducer", "butterfly", "ntt", "keccak-round"] as const;

export type BlockKind = (typeof BLOCK_KINDS)[number];
