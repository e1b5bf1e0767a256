// The cost table: Kyber's kernels on the paper's ARM, and the hardware for each.
import type { Kernel } from "../paper.ts";
import { BLOCKS, type BlockName } from "./published.ts";

const part = (instance: string): string => `kyber-meter/${instance}`;

export const BLOCK_PARTS: Record<BlockName, string> = {
  tomont: part("u_tomont"),
  reduce: part("u_reduce"),
  mac: part("u_mac"),
  ntt: part("u_ntt"),
  inverse: part("u_inverse_ntt"),
  keccak: part("u_keccak"),
};
export const UNITS_PART = part("u_units");
export const MEMORY_PARTS = [part("u_a"), part("u_b")];
export const CONTROL_PARTS = [part(""), part("u_stream")];

export const BLOCK_LABELS: Record<BlockName, string> = {
  tomont: "Tomont",
  reduce: "Reduce",
  mac: "Multiply, accumulate",
  ntt: "NTT",
  inverse: "Inverse NTT",
  keccak: "Keccak-f",
};

function published(id: BlockName, unit = "polynomial"): Kernel {
  const { software, units } = BLOCKS[id];
  return {
    id,
    label: BLOCK_LABELS[id],
    unit,
    microseconds: software / units,
    inPaper: true,
    source: `Published by da Costa et al., Table 5${units > 1 ? `: ${software} µs for two` : ""}`,
    parts: id === "keccak" ? [BLOCK_PARTS[id]] : [BLOCK_PARTS[id], UNITS_PART],
  };
}

/** The paper's blocks take vectors. One of its puzzles shows that a lone polynomial stays on the ARM. */
function lone(id: BlockName): Kernel {
  return { ...published(id), id: `${id}-lone`, label: `${BLOCK_LABELS[id]}, lone`, inPaper: false };
}

/** The paper times none of these. Like Reduce, each is one short loop over a polynomial. */
function onePass(id: string, label: string, design?: string): Kernel {
  const microseconds = BLOCKS.reduce.software / BLOCKS.reduce.units;
  const source = "Estimated: as long as Table 5’s Reduce takes over a polynomial";
  if (design) return { id, label, unit: "polynomial", microseconds, source, parts: [design] };
  // Packing has no block, and the trace counts it in bytes.
  return {
    id,
    label,
    unit: "byte",
    microseconds: microseconds / 384,
    source: `${source} of 384 bytes`,
  };
}

export const METER_KERNELS: readonly Kernel[] = [
  published("keccak", "permutation"),
  published("ntt"),
  published("inverse"),
  published("mac", "product"),
  published("tomont"),
  published("reduce"),
  lone("inverse"),
  lone("reduce"),
  onePass("uniform", "Rejection", "reject"),
  onePass("cbd", "CBD", "cbd"),
  onePass("add", "Add", "pointwise"),
  onePass("compress", "(De)compress", "compress"),
  onePass("pack", "Pack"),
  onePass("unpack", "Unpack"),
];
