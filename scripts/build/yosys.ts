import { globSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { YOSYS_FOLDER } from "../../wasm/browser/platform.ts";
import { ROOT } from "../setup/paths.mjs";
import { cachedFolder } from "../setup/steps.mjs";
import { publish } from "./publish.ts";

const PACKAGE = join(ROOT, "node_modules", "@yowasp", "yosys", "gen");

/** Yosys for the page. wasm/browser/yosys-worker.ts unzips it. */
export async function publishYosys(): Promise<void> {
  const names = globSync("*.{wasm,tar}", { cwd: PACKAGE });
  const zipped = await cachedFolder(YOSYS_FOLDER, "Compressing Yosys", async (folder) => {
    for (const name of names)
      writeFileSync(join(folder, name), gzipSync(readFileSync(join(PACKAGE, name))));
  });
  for (const name of names)
    publish(`${YOSYS_FOLDER}${name}.gzip`, readFileSync(join(zipped, name)));
  publish(`${YOSYS_FOLDER}bundle.mjs`, readFileSync(join(PACKAGE, "bundle.js")));
}
