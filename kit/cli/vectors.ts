import { modelLoader } from "../../wasm/platform.ts";
import { Python } from "../../wasm/python/python.ts";
import { VerilogTools } from "../../wasm/verilog/tools.ts";
import { everyBlockBackend } from "../blocks/backend.ts";
import { Core } from "../core/core.ts";
import { simulatedPort } from "../core/port.ts";
import { compileLibrary } from "../hls/library.ts";
import { simulateStreams } from "../hls/stream-design.ts";
import { InputError } from "../input.ts";
import type { Backend } from "../model/kernels.ts";
import { Model } from "../model/model.ts";
import { type Computer, MAX_VECTOR_MEGABYTES, type VectorCase } from "../vectors/cases.ts";
import { coreComputer } from "../vectors/on-core.ts";
import { hlsComputer } from "../vectors/on-hls.ts";
import { readVectors, runVectors, type VectorReport } from "../vectors/run.ts";
import { type Context, type Outcome, readTextFile } from "./context.ts";

export const VECTOR_TARGETS = ["model", "blocks", "core", "hls"] as const;
const PROGRESS_MILLISECONDS = 3000;

function readCases(file: string): VectorCase[] {
  const text = readTextFile(file, MAX_VECTOR_MEGABYTES);
  try {
    return readVectors(text);
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${file}: ${error.message}`) : error;
  }
}

function summarise({ passed, failed, skipped, cases }: VectorReport, counted: string): string {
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
    ...(cycles ? [`${cycles.toLocaleString("en")} simulated cycles, ${counted}`] : []),
    ...(passed + failed ? [] : ["Nothing was checked."]),
    `${passed} passed, ${failed} failed, ${skipped} skipped`,
  ].join("\n");
}

interface Running {
  computer: Computer;
  stop(): void;
}

function onModel({ platform }: Context, backends: Backend[] = []): Running {
  const python = new Python(platform);
  return { computer: new Model(python, backends), stop: () => python.stop() };
}

async function onBlocks(context: Context): Promise<Running> {
  await context.buildModels();
  return onModel(context, [await everyBlockBackend(modelLoader(context.platform))]);
}

async function onCore(context: Context): Promise<Running> {
  await context.buildModels();
  const { simulator } = await modelLoader(context.platform)("core");
  return { computer: coreComputer(new Core(simulatedPort(simulator))), stop: () => {} };
}

function onHls({ platform }: Context): Running {
  const tools = new VerilogTools(platform);
  const computer = hlsComputer(async (name) => {
    console.error(`… Compiling hls/blocks/${name}.cpp`);
    const { loadClang } = await import("../../hls/compiler/clang.ts");
    return simulateStreams(tools, (await compileLibrary(await loadClang(), name)).files);
  });
  return { computer, stop: () => tools.stop() };
}

export async function vectorsCommand(
  context: Context,
  file: string,
  on: (typeof VECTOR_TARGETS)[number],
): Promise<Outcome> {
  const cases = readCases(file);
  const start = { model: onModel, blocks: onBlocks, core: onCore, hls: onHls }[on];
  const { computer, stop } = await start(context);
  let lastShown = performance.now();
  try {
    const report = await runVectors(cases, computer, {
      countCycles: on !== "model",
      onProgress(done) {
        if (performance.now() - lastShown < PROGRESS_MILLISECONDS) return;
        lastShown = performance.now();
        console.error(`… ${done} of ${cases.length} cases`);
      },
    });
    const counted = on === "core" ? "from each start to its done" : "loading included";
    return { ok: report.failed === 0, json: report, text: summarise(report, counted) };
  } finally {
    stop();
  }
}
