// Pyodide as it is published, with a count of its work and with bytecode added to its standard
// library. Without that, most of an interpreter's start goes to compiling the same 200 modules.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import manifest from "../../package.json" with { type: "json" };
import { instrumented } from "../../wasm/meter/instrument.ts";
import { PYODIDE_INDEX, type PyodideIndex } from "../../wasm/platform.ts";
import { ROOT } from "../setup/paths.mjs";
import { cachedFolder, contentHash } from "../setup/steps.mjs";
import { codeHash } from "./code-hash.ts";
import { publish } from "./publish.ts";

const LIBRARY = "python_stdlib.zip";
const MODULE = "pyodide.asm.wasm";
const PUBLISHED = join(ROOT, "node_modules", "pyodide");
const FILES = ["pyodide.mjs", "pyodide.asm.mjs", MODULE, LIBRARY, "pyodide-lock.json"];

export async function buildPyodide(): Promise<void> {
  const version = manifest.dependencies.pyodide;
  const script = readFileSync(join(import.meta.dirname, "add_bytecode.py"), "utf8");
  const meter = codeHash("wasm/meter/instrument.ts");
  const name = `pyodide/${version}-${contentHash(script + meter).slice(0, 8)}/`;
  const compiled = await cachedFolder(name, "Compiling Python's library", async (folder) => {
    const { loadPyodide } = await import("pyodide");
    const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
    writeFileSync(join(folder, LIBRARY), pyodide.runPython(`${script}\nwith_bytecode()`).toJs());
    writeFileSync(join(folder, MODULE), instrumented(readFileSync(join(PUBLISHED, MODULE))));
  });
  // The folder is named for its contents, so that browsers may keep it for good.
  const index: PyodideIndex = { folder: name, sizes: {} };
  for (const file of FILES) {
    const from = file === LIBRARY || file === MODULE ? compiled : PUBLISHED;
    const content = readFileSync(join(from, file));
    publish(name + file, content);
    index.sizes[file] = content.length;
  }
  publish(PYODIDE_INDEX, JSON.stringify(index));
}
