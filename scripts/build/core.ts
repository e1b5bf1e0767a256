// The coprocessor's cycles and area, measured from its RTL and cached by content.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DEFAULT_SPEEDS } from "../../kit/board/clocks.ts";
import { readBoardAssets } from "../../kit/board/target.ts";
import { UART_TOP } from "../../kit/board/tops.ts";
import { wrap } from "../../kit/board/wrap.ts";
import { type CoreFigures, FIGURES_ASSET } from "../../kit/core/figures.ts";
import { measureOperations } from "../../kit/core/measure.ts";
import { CORE_DESIGN } from "../../kit/core/on-board.ts";
import { UNLIMITED } from "../../wasm/meter/meter.ts";
import { nodePlatform } from "../../wasm/node/platform.ts";
import { modelLoader } from "../../wasm/platform.ts";
import { showDiagnostic } from "../../wasm/verilog/diagnostic.ts";
import type { DesignSource } from "../../wasm/verilog/slang.ts";
import { VerilogTools } from "../../wasm/verilog/tools.ts";
import { ROOT } from "../setup/paths.mjs";
import { cachedFolder, contentHash, SetupError } from "../setup/steps.mjs";
import { synthesisHash } from "./areas.ts";
import { sourcesOf } from "./blocks.ts";
import { publish } from "./publish.ts";

const METHOD = ["core", "examples", "measure", "messages", "packets", "port"];

async function cached<Result>(hash: string, title: string, measure: () => Promise<Result>) {
  const folder = await cachedFolder(`core/${hash}`, title, async (folder) =>
    writeFileSync(join(folder, "result.json"), JSON.stringify(await measure())),
  );
  return JSON.parse(readFileSync(join(folder, "result.json"), "utf8")) as Result;
}

/** What `pqlab board project core --board basys3` writes, with no predicted cycles in its identity. */
async function basys3Source(): Promise<DesignSource> {
  const { parts, targets } = await readBoardAssets(nodePlatform);
  const target = targets.find(({ id }) => id === CORE_DESIGN);
  if (!target) throw new SetupError("the core is not among what goes on a board");
  const { shell, tops, design } = wrap(parts, target, {}, DEFAULT_SPEEDS);
  return { files: { ...shell, ...tops[UART_TOP], ...design.files }, top: UART_TOP };
}

async function estimate(source: DesignSource): Promise<CoreFigures["cost"]> {
  const tools = new VerilogTools(nodePlatform);
  try {
    const { cost, diagnostics } = await (await tools.start()).api.synthesize(source, UNLIMITED);
    if (!cost) throw new SetupError(diagnostics.map(showDiagnostic).join("\n"));
    return cost;
  } finally {
    tools.stop();
  }
}

async function countCycles(): Promise<CoreFigures["operations"]> {
  return measureOperations((await modelLoader(nodePlatform)(CORE_DESIGN)).simulator);
}

/** It needs the models and the board's assets. */
export async function buildCoreFigures(): Promise<CoreFigures> {
  const source = await basys3Source();
  const method = METHOD.map((name) => readFileSync(join(ROOT, "kit", "core", `${name}.ts`)));
  const cyclesHash = contentHash(...Object.values(sourcesOf(CORE_DESIGN)), ...method);
  const [cost, operations] = await Promise.all([
    cached(synthesisHash(source), "Estimating the area of the core", () => estimate(source)),
    cached(cyclesHash, "Counting the core's cycles", countCycles),
  ]);
  publish(FIGURES_ASSET, JSON.stringify({ cost, operations }));
  return { cost, operations };
}
