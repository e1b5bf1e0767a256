// Runs the worked example of ML-KEM, so that its pages can open without waiting for Python.
import { globSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { blocksBackend } from "../../kit/blocks/backend.ts";
import { EXAMPLE, runExchange, type Tracer } from "../../kit/explorers/kem/exchange.ts";
import { Model } from "../../kit/model/model.ts";
import { nodePlatform } from "../../wasm/node/platform.ts";
import { modelLoader } from "../../wasm/platform.ts";
import { Python } from "../../wasm/python/python.ts";
import { encode } from "../../wasm/python/wire.ts";
import { ROOT } from "../setup/paths.mjs";
import { cachedFolder, contentHash } from "../setup/steps.mjs";
import { publish } from "./publish.ts";

const DEPENDS_ON = [
  "build/assets/{python/library.json,models/*.wasm}",
  "kit/{blocks,model}/*.ts",
  "kit/explorers/{bytes,kem/exchange}.ts",
  "scripts/build/examples.ts",
];

/** Writes a file for each operation's reply, and an index from its arguments to that file. */
async function record(folder: string): Promise<void> {
  const python = new Python(nodePlatform);
  const model = new Model(python, [await blocksBackend(modelLoader(nodePlatform))]);
  const index: Record<string, string> = {};
  const trace: Tracer = async (...call) => {
    const [reply, key] = [await model.trace(...call), encode(call)];
    index[key] = `${contentHash(key)}.json`;
    writeFileSync(join(folder, index[key]), encode(reply));
    return reply;
  };
  try {
    for (const flip of [undefined, EXAMPLE.flip]) await runExchange(trace, { ...EXAMPLE, flip });
  } finally {
    python.stop();
  }
  writeFileSync(join(folder, "index.json"), JSON.stringify(index));
}

export async function buildExamples(): Promise<void> {
  const inputs = globSync(DEPENDS_ON, { cwd: ROOT })
    .sort()
    .map((file) => readFileSync(join(ROOT, file)));
  const folder = await cachedFolder(
    `examples/${contentHash(...inputs)}`,
    "Running the worked example",
    record,
  );
  for (const file of globSync("*.json", { cwd: folder })) {
    publish(`examples/${file}`, readFileSync(join(folder, file)));
  }
}
