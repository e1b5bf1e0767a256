// What a student’s design can stand in for.

export const BLOCK_KINDS = ["fqmul", "reducer", "butterfly", "ntt", "keccak-round"] as const;

export type BlockKind = (typeof BLOCK_KINDS)[number];

const PIPELINE = { clk_i: 1, rst_i: 1, valid_i: 1, valid_o: 1 };

/** The ports that each is driven by, and their widths. A name's ending gives its direction. */
export const BLOCK_PORTS: Record<BlockKind, Record<string, number>> = {
  fqmul: { ...PIPELINE, a_i: 16, b_i: 16, r_o: 16 },
  reducer: { x_i: 24, r_o: 12 },
  butterfly: { ...PIPELINE, a_i: 12, b_i: 12, zeta_i: 12, a_o: 12, b_o: 12 },
  ntt: {
    clk_i: 1,
    rst_i: 1,
    write_i: 1,
    index_i: 8,
    data_i: 12,
    data_o: 12,
    start_i: 1,
    done_o: 1,
  },
  "keccak-round": { state_i: 1600, rc_i: 64, state_o: 1600 },
};
