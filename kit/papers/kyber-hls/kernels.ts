// The cost table. The paper times no kernel, but da Costa et al. do, on the same ARM core and clock.
import { METER_KERNELS } from "../kyber-meter/kernels.ts";
import type { Kernel } from "../paper.ts";
import { designOf, PAPERS_VARIANT } from "./designs.ts";

function borrowed(id: string, changes: Partial<Kernel> = {}): Kernel {
  const kernel = METER_KERNELS.find((candidate) => candidate.id === id);
  if (!kernel) throw new Error(`kyber-meter has no kernel ${id}`);
  const source = kernel.source.replace("as Table 5", "as da Costa et al.");
  return { ...kernel, source, inPaper: false, ...changes };
}

const COMPILED = { inPaper: true, parts: [designOf(PAPERS_VARIANT)] };

export const HLS_KERNELS: readonly Kernel[] = [
  borrowed("ntt", COMPILED),
  borrowed("inverse", COMPILED),
  borrowed("keccak", { parts: ["sponge"] }),
  borrowed("mac", { label: "Multiply", parts: ["basemul"] }),
  ...["uniform", "cbd", "add", "compress", "pack", "unpack"].map((id) => borrowed(id)),
];
