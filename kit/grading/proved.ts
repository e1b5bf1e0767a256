// The part of a mark that rests on every input, and not on those that a seed draws.

import type { Proof } from "../../wasm/yosys/proof.ts";
import { designSource } from "../design/compile.ts";
import { specificationOf } from "../lab/specification.ts";
import type { CheckRun } from "./check-run.ts";
import type { FailureReport } from "./verdict.ts";

interface Proved {
  report: FailureReport | null;
  measured?: string;
}

type Values = Extract<Proof, { result: "counterexample" }>["inputs"];

const shown = (value: bigint): string =>
  value < 2n ** 32n ? `${value}` : `0x${value.toString(16)}`;

const listed = (values: Values): string =>
  Object.entries(values)
    .map(([name, value]) => `${name} = ${shown(value)}`)
    .join(", ");

/** A design that can be neither proved nor refuted keeps the mark that simulation gave it. */
export async function proved({ lab, files, platform, tools, signal }: CheckRun): Promise<Proved> {
  const specification = await specificationOf(platform, lab);
  if (!specification) return { report: null };
  const proof = await tools.prove(designSource(lab, files), specification, { signal });
  if (proof.result === "proved") return { report: null, measured: "right for every input" };
  if (proof.result === "undecided") return { report: null, measured: "not proved" };
  const report = {
    problem: "The inputs that were drawn are right, but a search of all inputs found a wrong one.",
    call: listed(proof.inputs),
    expected: listed(proof.expected),
    got: listed(proof.got),
  };
  return { report };
}
