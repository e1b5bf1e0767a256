// The cost table. The paper names no host and times no kernel, so these come from the benchmarks in
// the README of itzmeanjan/dilithium, run on 28 October 2022 on a Core i5-8279U at 2.4 GHz.

import type { Kernel } from "../paper.ts";
import type { SerialKernel } from "./driver.ts";

export const KERNEL_LABELS: Record<SerialKernel, string> = {
  expand: "ExpandA",
  shake: "SHAKE-256",
  vectors: "Vector addition",
};

const NANOSECONDS = {
  expandA: 184_330,
  expandS: 14_842 / 8,
  expandMask: 58_067 / 7,
  sampleInBall: 813,
  ntt: 4688,
  inverseNtt: 4369,
  encode20: 5540,
  decode20: 6433,
  // These are for one coefficient.
  add: 3.79,
  multiply: 5.94,
  power2round: 2.34,
  decompose: 8.73,
  makeHint: 14.6,
  useHint: 8.4,
};

/** A polynomial of the mask is five permutations and an unpacking. */
const PERMUTATION = (NANOSECONDS.expandMask - NANOSECONDS.decode20) / 5;

const SOURCE = "itzmeanjan/dilithium";
const PUBLISHED = `Published by ${SOURCE}`;
const EACH = `Estimated: 256 times ${SOURCE}’s time for one coefficient`;
const partsOf = (...instances: string[]): string[] =>
  instances.map((instance) => `dilithium-uart/${instance}`);

export const SHARED_PARTS = partsOf("", "u_bus", "u_controller");

/** Work that the paper leaves on the host, and that one of our teaching blocks could do. */
function onHost(
  id: string,
  label: string,
  nanoseconds: number,
  source: string,
  design: string,
): Kernel {
  return {
    id,
    label,
    unit: "polynomial",
    microseconds: nanoseconds / 1000,
    source,
    parts: [design],
  };
}

/** Work that has no block. It was timed on one polynomial of 20-bit coefficients. */
function packing(id: string, label: string, nanoseconds: number, doing: string): Kernel {
  const source = `Estimated: from ${SOURCE}’s ${doing} of 640 bytes`;
  return { id, label, unit: "byte", microseconds: nanoseconds / 640 / 1000, source };
}

export const DILITHIUM_KERNELS: readonly Kernel[] = [
  {
    id: "expand",
    label: KERNEL_LABELS.expand,
    unit: "matrix",
    microseconds: NANOSECONDS.expandA / 1000,
    source: PUBLISHED,
    inPaper: true,
    parts: partsOf("u_expand_a", "u_rho", "u_mat"),
  },
  {
    id: "shake",
    label: KERNEL_LABELS.shake,
    unit: "permutation",
    microseconds: PERMUTATION / 1000,
    source: `Estimated: ${SOURCE}’s ExpandMask less its unpacking, over five`,
    inPaper: true,
    parts: partsOf("u_shake", "u_input", "u_output"),
  },
  {
    id: "vectors",
    label: KERNEL_LABELS.vectors,
    unit: "polynomial",
    microseconds: (256 * NANOSECONDS.add) / 1000,
    source: EACH,
    inPaper: true,
    parts: partsOf("u_add", "u_u", "u_v", "u_w"),
  },
  onHost("ntt", "NTT", NANOSECONDS.ntt, PUBLISHED, "ntt-dsa-1"),
  onHost("inverse", "Inverse NTT", NANOSECONDS.inverseNtt, PUBLISHED, "ntt-dsa-1"),
  onHost("multiply", "Multiply", 256 * NANOSECONDS.multiply, EACH, "pointwise-dsa"),
  onHost("add", "Other sums", 256 * NANOSECONDS.add, EACH, "pointwise-dsa"),
  onHost(
    "bounded",
    "Sample secret",
    NANOSECONDS.expandS - 1.5 * PERMUTATION,
    `Estimated: ${SOURCE}’s ExpandS less its hashing`,
    "bounded",
  ),
  onHost(
    "mask",
    "Sample mask",
    NANOSECONDS.decode20,
    `${PUBLISHED}, for unpacking 20 bits`,
    "mask",
  ),
  onHost(
    "ball",
    "Challenge",
    NANOSECONDS.sampleInBall - PERMUTATION,
    `Estimated: ${SOURCE}’s SampleInBall less its hashing`,
    "ball",
  ),
  onHost("power2round", "Power2Round", 256 * NANOSECONDS.power2round, EACH, "round"),
  onHost("decompose", "Decompose", 256 * NANOSECONDS.decompose, EACH, "round"),
  onHost("make-hint", "MakeHint", 256 * NANOSECONDS.makeHint, EACH, "round"),
  onHost("use-hint", "UseHint", 256 * NANOSECONDS.useHint, EACH, "round"),
  packing("pack", "Pack", NANOSECONDS.encode20, "packing"),
  packing("unpack", "Unpack", NANOSECONDS.decode20, "unpacking"),
];
