import { modelLoader } from "../../wasm/platform.ts";
import { Python } from "../../wasm/python/python.ts";
import { everyBlockBackend } from "../blocks/backend.ts";
import { InputError } from "../input.ts";
import { Model } from "../model/model.ts";
import { MAX_VECTOR_MEGABYTES, type VectorCase } from "../vectors/cases.ts";
import { readVectors, runVectors, type VectorReport } from "../vectors/run.ts";
import { type Context, type Outcome, readTextFile } from "./context.ts";

export const VECTOR_TARGETS = ["model", "blocks"] as const;
const PROGRESS_MILLISECONDS = 3000;

function readCases(file: string): VectorCase[] {
  const text = readTextFile(file, MAX_VECTOR_MEGABYTES);
  try {
    return readVectors(text);
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${file}: ${error.message}`) : error;
  }
}

function summarise({ passed, failed, skipped, cases }: VectorReport): string {
  const failures = cases
    .filter((result) => !result.passed && !result.skipped)
    .map(({ group, id, message }) => `FAILED group ${group}, case ${id}: ${message}`);
  const skips = Map.groupBy(
    cases.filter((result) => result.skipped),
    ({ group, message }) => `group ${group}: ${message}`,
  );
  const cycles = cases.reduce((sum, result) => sum + (result.cycles ?? 0), 0);
  return [
    ...failures,
    ...[...skips].map(([reason, { length }]) => `Skipped ${length} in ${reason}`),
    ...(cycles ? [`${cycles.toLocaleString("en")} simulated cycles, loading included`] : []),
    ...(passed + failed ? [] : ["Nothing was checked."]),
    `${passed} passed, ${failed} failed, ${skipped} skipped`,
  ].join("\n");
}

export async function vectorsCommand(
  context: Context,
  file: string,
  on: (typeof VECTOR_TARGETS)[number],
): Promise<Outcome> {
  const cases = readCases(file);
  const onBlocks = on === "blocks";
  if (onBlocks) await context.buildModels();
  const backends = onBlocks ? [await everyBlockBackend(modelLoader(context.platform))] : [];
  const python = new Python(context.platform);
  let lastShown = performance.now();
  try {
    const report = await runVectors(cases, new Model(python, backends), {
      countCycles: onBlocks,
      onProgress(done) {
        if (performance.now() - lastShown < PROGRESS_MILLISECONDS) return;
        lastShown = performance.now();
        console.error(`… ${done} of ${cases.length} cases`);
      },
    });
    return { ok: report.failed === 0, json: report, text: summarise(report) };
  } finally {
    python.stop();
  }
}
