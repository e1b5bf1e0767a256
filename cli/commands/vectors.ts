// `pqlab vectors`.
import { sumBy } from "es-toolkit";
import { InputError } from "../../base/errors.ts";
import { boardPort, CORE_DESIGN } from "../../kit/board/core-port.ts";
import { Link, LinkFault } from "../../kit/board/link.ts";
import { everyBlockBackend } from "../../kit/drivers/blocks/backend.ts";
import { Core } from "../../kit/drivers/core/core.ts";
import { simulatedPort } from "../../kit/drivers/core/port.ts";
import { simulateStreams } from "../../kit/drivers/hls/stream-design.ts";
import type { Backend } from "../../kit/model/kernels.ts";
import { Model } from "../../kit/model/model.ts";
import { type Computer, MAX_VECTOR_MEGABYTES, type VectorCase } from "../../kit/vectors/cases.ts";
import { readVectors, runVectors, type VectorReport } from "../../kit/vectors/check.ts";
import { coreComputer } from "../../kit/vectors/on-core.ts";
import { hlsComputer } from "../../kit/vectors/on-hls.ts";
import { modelLoader } from "../../wasm/platform.ts";
import { Python } from "../../wasm/python/python.ts";
import { VerilogTools } from "../../wasm/yosys/tools.ts";
import type { Context, Outcome } from "../context.ts";
import { readTextFile } from "../disk/files.ts";
import { compileLibrary } from "../disk/hls-library.ts";
import { baudOf } from "../inputs/design.ts";
import { serialPort } from "../ports/serial.ts";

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

function summarise(
  { passed, failed, skipped, cases }: VectorReport,
  counted = "simulated cycles, loading included",
): string {
  const failures = cases
    .filter((result) => !result.passed && !result.skipped)
    .map(({ group, id, message }) => `FAILED group ${group}, case ${id}: ${message}`);
  const skips = Map.groupBy(
    cases.filter((result) => result.skipped),
    ({ group, message }) => `group ${group}: ${message}`,
  );
  const cycles = sumBy(cases, (result) => result.cycles ?? 0);
  return [
    ...failures,
    ...[...skips].map(([reason, { length }]) => `Skipped ${length} in ${reason}`),
    ...(cycles ? [`${cycles.toLocaleString("en")} ${counted}`] : []),
    ...(passed + failed ? [] : ["Nothing was checked."]),
    `${passed} passed, ${failed} failed, ${skipped} skipped`,
  ].join("\n");
}

interface Running {
  computer: Computer;
  stop(): unknown;
  /** What its count of cycles is. */
  cycles?: string;
}

interface BoardOptions {
  port?: string;
  baud?: string;
}

function onModel({ platform }: Context, backends: Backend[] = []): Running {
  const python = new Python(platform);
  return { computer: new Model(python, backends), stop: () => python.stop() };
}

async function onBlocks(context: Context): Promise<Running> {
  await context.buildModels();
  return onModel(context, [await everyBlockBackend(modelLoader(context.platform))]);
}

async function onCore(context: Context, board: BoardOptions): Promise<Running> {
  if (board.port !== undefined) return onBoard(board.port, baudOf(board));
  await context.buildModels();
  const { simulator } = await modelLoader(context.platform)(CORE_DESIGN);
  const computer = coreComputer(new Core(simulatedPort(simulator)));
  return { computer, stop: () => {}, cycles: "simulated cycles, from each start to its done" };
}

async function onBoard(path: string, baud: number): Promise<Running> {
  const link = await Link.open(serialPort(path, baud), baud);
  try {
    const port = await boardPort(link);
    const where = port.isEmulated ? "the virtual board" : "the board";
    const cycles = `cycles by the counter on ${where}, from each start to its done`;
    return { computer: coreComputer(new Core(port)), stop: () => link.close(), cycles };
  } catch (error) {
    await link.close();
    throw error;
  }
}

function onHls({ platform }: Context): Running {
  const tools = new VerilogTools(platform);
  const computer = hlsComputer(async (name) => {
    console.error(`… Compiling hls/blocks/${name}.cpp`);
    const { loadClang } = await import("../disk/clang.ts");
    return simulateStreams(tools, (await compileLibrary(await loadClang(), name)).files);
  });
  return { computer, stop: () => tools.stop() };
}

export async function vectorsCommand(
  context: Context,
  file: string,
  on: (typeof VECTOR_TARGETS)[number],
  board: BoardOptions = {},
): Promise<Outcome> {
  if ((board.port ?? board.baud) !== undefined && (on !== "core" || board.port === undefined))
    throw new InputError("--port needs --on core, and --baud needs both");
  const cases = readCases(file);
  try {
    return await runOn(context, cases, on, board);
  } catch (error) {
    if (!(error instanceof LinkFault)) throw error;
    return { ok: false, json: { fault: "link", message: error.message }, text: error.message };
  }
}

async function runOn(
  context: Context,
  cases: VectorCase[],
  on: (typeof VECTOR_TARGETS)[number],
  board: BoardOptions,
): Promise<Outcome> {
  const core = (): Promise<Running> => onCore(context, board);
  const start = { model: onModel, blocks: onBlocks, core, hls: onHls }[on];
  const { computer, stop, cycles } = await start(context);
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
    const ok = report.passed > 0 && report.failed === 0;
    return { ok, json: report, text: summarise(report, cycles) };
  } finally {
    await stop();
  }
}
