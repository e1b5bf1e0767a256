import { globSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { CLANG_FOLDER, YOSYS_FOLDER } from "../../web/platform/platform.ts";
import { ROOT } from "../setup/paths.mjs";
import { cachedFolder } from "../setup/steps.mjs";
import { publish } from "./publish.ts";

/** web/platform/tool.ts unzips it. */
async function publishTool(
  tool: string,
  to: string,
  isNeeded = (_: string) => true,
): Promise<void> {
  const from = join(ROOT, "node_modules", "@yowasp", tool.toLowerCase(), "gen");
  const names = globSync("*.{wasm,tar}", { cwd: from });
  const zipped = await cachedFolder(to, `Compressing ${tool}`, async (folder) => {
    for (const name of names) {
      const content = isNeeded(name) ? readFileSync(join(from, name)) : "";
      writeFileSync(join(folder, name), await promisify(gzip)(content));
    }
  });
  for (const name of names) publish(`${to}${name}.gzip`, readFileSync(join(zipped, name)));
  publish(`${to}bundle.mjs`, readFileSync(join(from, "bundle.js")));
}

export const publishYosys = (): Promise<void> => publishTool("Yosys", YOSYS_FOLDER);

/** HLS source has no standard library, so the archive that holds one is left empty. */
export const publishClang = (): Promise<void> =>
  publishTool("clang", CLANG_FOLDER, (name) => !name.endsWith(".tar"));
