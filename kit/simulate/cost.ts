// What the page and the command say of a design's cost and proof.
import type { Proof } from "../../wasm/yosys/proof.ts";
import type { Cost } from "../../wasm/yosys/synthesis.ts";

export const COST_CAVEAT =
  "Estimated by Yosys for a 7-series FPGA. The delay leaves out routing, so it is no Fmax.";

export const describeCost = (cost: Cost): string =>
  `${cost.lut} LUT, ${cost.ff} FF, ${cost.dsp} DSP, ${cost.bram36} BRAM36, logic delay ${cost.logic_ns} ns`;

const show = (value: bigint): string =>
  value < 2n ** 32n ? String(value) : `0x${value.toString(16)}`;
const list = (values: Record<string, bigint>): string =>
  Object.entries(values)
    .map(([name, value]) => `${name} = ${show(value)}`)
    .join(", ");

export function describeProof(proof: Proof): string {
  if (proof.result === "undecided") return `No proof: ${proof.reason}`;
  if (proof.result === "counterexample") {
    return `Counterexample: ${list(proof.inputs)} gives ${list(proof.got)}, and should give ${list(proof.expected)}.`;
  }
  return proof.method === "SAT"
    ? `Proved by SAT, for every value of the ${proof.inputBits} input bits.`
    : `Proved, by trying all ${(2 ** proof.inputBits).toLocaleString("en")} inputs.`;
}
