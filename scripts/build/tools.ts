import { globSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { CLANG_FOLDER, YOSYS_FOLDER } from "../../web/platform/platform.ts";
import { TOOL_MODULE } from "../../web/platform/tool.ts";
import { ROOT } from "../setup/paths.mjs";
import { cachedFolder } from "../setup/steps.mjs";
import { publish } from "./publish.ts";

/** YoWASP has no option for how its files are downloaded, so these two calls are redirected. */
const HOOKED_CALLS = {
  "fetch_default(input, init)": "hooks.fetch(input)",
  "response.body.pipeThrough(": "hooks.pipeThrough(response.body, ",
};

/** web/platform/tool.ts fills in `hooks`. */
function withHooks(tool: string, bundle: string): string {
  let hooked = bundle;
  for (const [call, hook] of Object.entries(HOOKED_CALLS)) {
    if (hooked.split(call).length !== 2)
      throw new Error(`The bundle of ${tool} has changed: it should have “${call}” exactly once`);
    hooked = hooked.replace(call, hook);
  }
  return `${hooked}\nexport const hooks = {};\n`;
}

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
  publish(to + TOOL_MODULE, withHooks(tool, readFileSync(join(from, "bundle.js"), "utf8")));
}

export const publishYosys = (): Promise<void> => publishTool("Yosys", YOSYS_FOLDER);

/** HLS source has no standard library, so the archive that holds one is left empty. */
export const publishClang = (): Promise<void> =>
  publishTool("clang", CLANG_FOLDER, (name) => !name.endsWith(".tar"));
