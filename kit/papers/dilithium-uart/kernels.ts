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
const system = (...instances: string[]) => ({
  inPaper: true,
  parts: instances.map((instance) => `dilithium-uart/${instance}`),
});

function kernel(
  id: string,
  label: string,
  nanoseconds: number,
  source: string,
  design?: string,
  unit = "polynomial",
): Kernel {
  return {
    id,
    label,
    unit,
    microseconds: nanoseconds / 1000,
    source,
    parts: design ? [design] : undefined,
  };
}

export const SHARED_PARTS = system("", "u_bus", "u_controller").parts;

export const KERNELS: readonly Kernel[] = [
  {
    ...kernel("expand", KERNEL_LABELS.expand, NANOSECONDS.expandA, PUBLISHED),
    unit: "matrix",
    ...system("u_expand_a", "u_rho", "u_mat"),
  },
  {
    ...kernel(
      "shake",
      KERNEL_LABELS.shake,
      PERMUTATION,
      `Estimated: ${SOURCE}’s ExpandMask less its unpacking, over five`,
    ),
    ...{ unit: "permutation", ...system("u_shake", "u_input", "u_output") },
  },
  {
    ...kernel("vectors", KERNEL_LABELS.vectors, 256 * NANOSECONDS.add, EACH),
    ...system("u_add", "u_u", "u_v", "u_w"),
  },
  kernel("ntt", "NTT", NANOSECONDS.ntt, PUBLISHED, "ntt-dsa-1"),
  kernel("inverse", "Inverse NTT", NANOSECONDS.inverseNtt, PUBLISHED, "ntt-dsa-1"),
  kernel("multiply", "Multiply", 256 * NANOSECONDS.multiply, EACH, "pointwise-dsa"),
  kernel("add", "Other sums", 256 * NANOSECONDS.add, EACH, "pointwise-dsa"),
  kernel(
    "bounded",
    "Sample secret",
    NANOSECONDS.expandS - 1.5 * PERMUTATION,
    `Estimated: ${SOURCE}’s ExpandS less its hashing`,
    "bounded",
  ),
  kernel(
    "mask",
    "Sample mask",
    NANOSECONDS.decode20,
    `${PUBLISHED}, for unpacking 20 bits`,
    "mask",
  ),
  kernel(
    "ball",
    "Challenge",
    NANOSECONDS.sampleInBall - PERMUTATION,
    `Estimated: ${SOURCE}’s SampleInBall less its hashing`,
    "ball",
  ),
  kernel("power2round", "Power2Round", 256 * NANOSECONDS.power2round, EACH, "round"),
  kernel("decompose", "Decompose", 256 * NANOSECONDS.decompose, EACH, "round"),
  kernel("make-hint", "MakeHint", 256 * NANOSECONDS.makeHint, EACH, "round"),
  kernel("use-hint", "UseHint", 256 * NANOSECONDS.useHint, EACH, "round"),
  kernel(
    "pack",
    "Pack",
    NANOSECONDS.encode20 / 640,
    `Estimated: from ${SOURCE}’s packing of 640 bytes`,
    undefined,
    "byte",
  ),
  kernel(
    "unpack",
    "Unpack",
    NANOSECONDS.decode20 / 640,
    `Estimated: from ${SOURCE}’s unpacking of 640 bytes`,
    undefined,
    "byte",
  ),
];
