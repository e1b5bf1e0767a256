import { showDiagnostic } from "../../base/diagnostic.ts";
import { nodePlatform } from "../../cli/platform/platform.ts";
import { DEFAULT_SPEEDS } from "../../kit/board/clocks.ts";
import { CORE_DESIGN } from "../../kit/board/core-port.ts";
import { readBoardAssets } from "../../kit/board/target.ts";
import { UART_TOP } from "../../kit/board/tops.ts";
import { sourceOfTop, wrap } from "../../kit/board/wrap.ts";
import { type CoreFigures, FIGURES_ASSET } from "../../kit/drivers/core/figures.ts";
import { measureOperations } from "../../kit/drivers/core/measure.ts";
import { UNLIMITED } from "../../wasm/meter/meter.ts";
import { modelLoader } from "../../wasm/platform.ts";
import type { DesignSource } from "../../wasm/yosys/slang.ts";
import { contentHash, SetupError } from "../setup/steps.mjs";
import { sourcesOf } from "./blocks.ts";
import { codeHash } from "./code-hash.ts";
import { figureOf, type Measurement } from "./figures.ts";
import { publish } from "./publish.ts";
import { synthesisHash, withYosys } from "./synthesis.ts";

/** What `pqlab board project core --board basys3` writes, with no predicted cycles in its identity. */
async function basys3Source(): Promise<DesignSource> {
  const { parts, targets } = await readBoardAssets(nodePlatform);
  const target = targets.find(({ id }) => id === CORE_DESIGN);
  if (!target) throw new SetupError("the core is not among what goes on a board");
  return sourceOfTop(wrap(parts, target, {}, DEFAULT_SPEEDS), UART_TOP);
}

async function estimate(source: DesignSource): Promise<CoreFigures["cost"]> {
  const { cost, diagnostics } = await withYosys((yosys) => yosys.synthesize(source, UNLIMITED));
  if (!cost) throw new SetupError(diagnostics.map(showDiagnostic).join("\n"));
  return cost;
}

async function countCycles(): Promise<CoreFigures["operations"]> {
  return measureOperations((await modelLoader(nodePlatform)(CORE_DESIGN)).simulator);
}

/** They need the models and the board's assets. */
export async function coreMeasurements() {
  const source = await basys3Source();
  const area = {
    name: "area of the core",
    inputs: synthesisHash(source),
    measure: () => estimate(source),
  };
  const cycles = {
    name: "cycles of the core",
    inputs: contentHash(
      ...Object.values(sourcesOf(CORE_DESIGN)),
      codeHash("kit/drivers/core/measure.ts"),
    ),
    measure: countCycles,
  };
  return { area, cycles } satisfies Record<string, Measurement>;
}

export async function buildCoreFigures(): Promise<CoreFigures> {
  const { area, cycles } = await coreMeasurements();
  const [cost, operations] = await Promise.all([figureOf(area), figureOf(cycles)]);
  publish(FIGURES_ASSET, JSON.stringify({ cost, operations }));
  return { cost, operations };
}
