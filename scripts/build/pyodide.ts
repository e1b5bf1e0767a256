// Pyodide as it is published, with bytecode added to its standard library. Without that, most of
// an interpreter's start goes to compiling the same 200 modules.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import manifest from "../../package.json" with { type: "json" };
import { PYODIDE_INDEX, type PyodideIndex } from "../../wasm/platform.ts";
import { ROOT } from "../setup/paths.mjs";
import { cachedFolder, contentHash } from "../setup/steps.mjs";
import { publish } from "./publish.ts";

const LIBRARY = "python_stdlib.zip";
const FILES = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", LIBRARY, "pyodide-lock.json"];

export async function buildPyodide(): Promise<void> {
  const version = manifest.dependencies.pyodide;
  const script = readFileSync(join(import.meta.dirname, "add_bytecode.py"), "utf8");
  const name = `pyodide/${version}-${contentHash(script).slice(0, 8)}/`;
  const compiled = await cachedFolder(name, "Compiling Python's library", async (folder) => {
    const { loadPyodide } = await import("pyodide");
    const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
    writeFileSync(join(folder, LIBRARY), pyodide.runPython(`${script}\nwith_bytecode()`).toJs());
  });
  // The folder is named for its contents, so that browsers may keep it for good.
  const index: PyodideIndex = { folder: name, sizes: {} };
  for (const file of FILES) {
    const from = file === LIBRARY ? compiled : join(ROOT, "node_modules", "pyodide");
    const content = readFileSync(join(from, file));
    publish(name + file, content);
    index.sizes[file] = content.length;
  }
  publish(PYODIDE_INDEX, JSON.stringify(index));
}
