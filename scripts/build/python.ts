import { globSync, readFileSync } from "node:fs";
import { basename, join, sep } from "node:path";
import { ROOT } from "../setup/paths.mjs";
import { publish } from "./publish.ts";

const SANDBOX_RUNNER = "pqlab_sandbox.py";
const read = (...path: string[]): string => readFileSync(join(ROOT, ...path), "utf8");

/** The model and the modules that call it, as one download; the sandbox's runner apart. */
export function buildPython(): void {
  const model = globSync("pqlab/**/*.py", { cwd: join(ROOT, "model") });
  const modules = globSync("{kit/*,wasm/python}/pqlab_*.py", { cwd: ROOT });
  const { [SANDBOX_RUNNER]: runner, ...library } = Object.fromEntries([
    ...model.sort().map((path) => [path.replaceAll(sep, "/"), read("model", path)]),
    ...modules.sort().map((path) => [basename(path), read(path)]),
  ]);
  publish("python/library.json", JSON.stringify(library));
  publish(`python/${SANDBOX_RUNNER}`, runner);
}
