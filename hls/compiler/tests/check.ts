// Holds a compiled program to its native results, and to the latency that the compiler promised.
import { deepStrictEqual, ok } from "node:assert";
import type { CallResult } from "../../../kit/drivers/hls/cosim.ts";
import { type Clang, compileHls, type HlsDesign } from "../compile.ts";
import { fromPorts, toPorts } from "./banks.ts";
import { callInIcarus } from "./icarus.ts";
import type { Program, Words } from "./program.ts";

export async function compileProgram(clang: Clang, { source }: Program): Promise<HlsDesign> {
  const { design, diagnostics } = await compileHls(clang, {
    files: { "top.cpp": source },
    top: "top",
  });
  if (!design)
    throw new Error(`refused on line ${diagnostics[0]?.line}: ${diagnostics[0]?.message}`);
  return design;
}

export function checkResults(program: Program, results: CallResult[], expected: Words[]): void {
  const found = results.map((result, at) => fromPorts(program, program.calls[at] ?? {}, result));
  deepStrictEqual(found, expected);
}

/** A program with streams runs twice, the second time with stalls. Gives the first run. */
export async function checkInIcarus(
  program: Program,
  { files, latency_min: least, latency_max: most }: HlsDesign,
  expected: Words[],
): Promise<CallResult[]> {
  const calls = program.calls.map((call) => toPorts(program, call));
  const results = await callInIcarus(files, calls, false);
  checkResults(program, results, expected);
  for (const { latency } of results) {
    const isBounded = latency >= (least ?? 0) && latency <= (most ?? Infinity);
    ok(isBounded, `the latency is ${latency}, not ${least} to ${most}`);
  }
  if (program.args.some(({ kind }) => kind.startsWith("stream"))) {
    checkResults(program, await callInIcarus(files, calls, true), expected);
  }
  return results;
}
