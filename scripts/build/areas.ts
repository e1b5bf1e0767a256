import { mapKeys, uniqBy } from "es-toolkit";
import { generatedSource } from "../../kit/drivers/hls/stream-design.ts";
import { designsOf } from "../../kit/papers/area.ts";
import type { Areas, Paper } from "../../kit/papers/paper.ts";
import { PAPERS } from "../../kit/papers/papers.ts";
import type { DesignSource } from "../../wasm/yosys/slang.ts";
import { SetupError } from "../setup/steps.mjs";
import { listDesigns, readSources } from "./blocks.ts";
import { buildCompiled } from "./compiled.ts";
import { figureOf, type Measurement } from "./figures.ts";
import { publish } from "./publish.ts";
import { synthesisHash, withYosys } from "./synthesis.ts";

function rtlSource(name: string): DesignSource {
  const design = listDesigns().find((candidate) => candidate.name === name);
  if (!design) throw new SetupError(`rtl/ has no design ${name}`);
  const { top } = PAPERS.find(({ paper }) => paper.design?.name === name)?.paper.design ?? design;
  return { top, parameters: design.parameters, files: readSources(design) };
}

async function areasIn(paper: Paper): Promise<(Measurement<Areas> & { design: string })[]> {
  const compiled = await buildCompiled(paper.compiled ?? []);
  return designsOf(paper).map((design) => {
    const files = compiled.get(design)?.files;
    const source = files ? generatedSource(files) : rtlSource(design);
    return {
      design,
      name: `area of ${design}`,
      inputs: synthesisHash(source),
      measure: () => withYosys((yosys) => yosys.synthesizeParts(source)),
    };
  });
}

export async function areaMeasurements(): Promise<Measurement[]> {
  const papers = await Promise.all(PAPERS.map(({ paper }) => areasIn(paper)));
  return uniqBy(papers.flat(), ({ name }) => name);
}

async function publishAreas(paper: Paper): Promise<void> {
  const designs = (await areasIn(paper)).map(async (measurement) =>
    mapKeys(await figureOf(measurement), (_, part) => `${measurement.design}/${part}`),
  );
  const areas: Areas = Object.assign({}, ...(await Promise.all(designs)));
  publish(`papers/${paper.name}.areas.json`, JSON.stringify(areas));
}

/** For the paper of this name, or for all. */
export async function buildAreas(only?: string): Promise<void> {
  const papers = PAPERS.filter(({ paper }) => !only || paper.name === only);
  await Promise.all(papers.map(({ paper }) => publishAreas(paper)));
}
