// cocotb for Pyodide: its published Python files, pytest, which it needs, and our simulator layer.
import { globSync, readFileSync } from "node:fs";
import { basename, join, sep } from "node:path";
import { zipped } from "../../base/zip.ts";
import { COCOTB_ASSET } from "../../wasm/cocotb/protocol.ts";
import { ROOT } from "../setup/paths.mjs";
import { cocotbPackages } from "../setup/tools.mjs";
import { publish } from "./publish.ts";

const KEPT = "{**/*.py,*.dist-info/METADATA,*.dist-info/licenses/**/*.*,*.dist-info/licenses/*}";
/** pytest colours Python and diffs. Pygments's 500 other languages would triple the download. */
const isWanted = (path: string): boolean =>
  !/^pygments\/(lexers|styles)\/(?!(__init__|_mapping|python|diff|default)\.py)/.test(path);

export async function buildCocotb(): Promise<void> {
  const folder = await cocotbPackages();
  const published = globSync(KEPT, { cwd: folder })
    .map((path) => path.replaceAll(sep, "/"))
    .filter(isWanted)
    .map((path) => [path, readFileSync(join(folder, path))]);
  const ours = globSync("wasm/cocotb/pqlab_*.py", { cwd: ROOT }).map((path) => [
    basename(path),
    readFileSync(join(ROOT, path)),
  ]);
  const files = Object.fromEntries([...published, ...ours].sort());
  // A fixed date, so that the same files make the same zip.
  publish(COCOTB_ASSET, await zipped(files, new Date(2000, 0)));
}
