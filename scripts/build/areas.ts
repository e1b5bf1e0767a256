// Yosys's estimates for the papers' hardware, cached by content.
import { readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { generatedSource } from "../../kit/hls/stream-design.ts";
import { designsOf } from "../../kit/papers/area.ts";
import type { Areas, Paper } from "../../kit/papers/paper.ts";
import { PAPERS } from "../../kit/papers/papers.ts";
import manifest from "../../package.json" with { type: "json" };
import { nodePlatform } from "../../wasm/node/platform.ts";
import type { DesignSource } from "../../wasm/verilog/slang.ts";
import { VerilogTools } from "../../wasm/verilog/tools.ts";
import { ROOT } from "../setup/paths.mjs";
import { cachedFolder, contentHash, SetupError } from "../setup/steps.mjs";
import { listDesigns, readSources } from "./blocks.ts";
import { buildCompiled } from "./compiled.ts";
import { publish } from "./publish.ts";

/** Each Yosys takes about 1 GB. */
const MAX_WORKERS = 3;

function rtlSource(name: string): DesignSource {
  const design = listDesigns().find((candidate) => candidate.name === name);
  if (!design) throw new SetupError(`rtl/ has no design ${name}`);
  const { top } = PAPERS.find(({ paper }) => paper.design?.name === name)?.paper.design ?? design;
  return { top, parameters: design.parameters, files: readSources(design) };
}

export function synthesisHash(source: DesignSource): string {
  return contentHash(
    JSON.stringify(source),
    manifest.dependencies["@yowasp/yosys"],
    readFileSync(join(ROOT, "wasm", "verilog", "synthesis.ts")),
  );
}

async function estimate(tools: VerilogTools, name: string, source: DesignSource): Promise<Areas> {
  const folder = await cachedFolder(
    `areas/${synthesisHash(source)}`,
    `Estimating the area of ${name}`,
    async (folder) => {
      const { api } = await tools.start();
      writeFileSync(join(folder, "parts.json"), JSON.stringify(await api.synthesizeParts(source)));
    },
  );
  const parts: Areas = JSON.parse(readFileSync(join(folder, "parts.json"), "utf8"));
  return Object.fromEntries(Object.entries(parts).map(([part, area]) => [`${name}/${part}`, area]));
}

/** For the paper of this name, or for all. */
export async function buildAreas(only?: string): Promise<void> {
  const papers: Paper[] = PAPERS.map(({ paper }) => paper).filter(
    ({ name }) => !only || name === only,
  );
  const compiled = await buildCompiled(papers.flatMap((paper) => paper.compiled ?? []));
  function sourceOf(name: string): DesignSource {
    const design = compiled.get(name);
    return design ? generatedSource(design.files) : rtlSource(name);
  }
  // The whole systems go first, as they take longest.
  const waiting = [
    ...new Set([
      ...papers.flatMap(({ design, compiled }) => design?.name ?? compiled?.[0] ?? []),
      ...papers.flatMap(designsOf),
    ]),
  ];
  const estimates = new Map<string, Areas>();
  async function work(): Promise<void> {
    const tools = new VerilogTools(nodePlatform);
    try {
      for (let name = waiting.shift(); name; name = waiting.shift())
        estimates.set(name, await estimate(tools, name, sourceOf(name)));
    } finally {
      tools.stop();
    }
  }
  await Promise.all(Array.from({ length: Math.min(availableParallelism(), MAX_WORKERS) }, work));
  for (const paper of papers) {
    const areas = Object.assign({}, ...designsOf(paper).map((name) => estimates.get(name)));
    publish(`papers/${paper.name}.areas.json`, JSON.stringify(areas));
  }
}
