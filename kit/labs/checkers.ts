// A hash of all that every lab's marks rest on. The site's build puts its value in this module's place.
import { createHash } from "node:crypto";
import { globSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import manifest from "../../package.json" with { type: "json" };
import { ROOT } from "../../wasm/node/layout.mjs";

/** These, and all that they import. */
const ENTRIES = [
  "kit/labs/grader.ts",
  "wasm/python/python-service.ts",
  "wasm/python/sandbox-service.ts",
  "wasm/verilog/service.ts",
  "hls/service.ts",
];
/** What reaches a worker as an asset. The last has cocotb's version. */
const ASSETS = [
  "{kit,wasm}/*/pqlab_*.py",
  "model/pqlab/**/*.py",
  "hls/include/*",
  "scripts/setup/pyodide-requirements.txt",
];
const PACKAGES = ["pyodide", "@yowasp/yosys", "@yowasp/clang", "pure-rand"] as const;
const IMPORT = /^(?:import(?! type )|export(?= [*{]))[^;]*? from "(\.[^"]+\.ts)"/gm;

/** `read` gives a file by its path in pqlab. */
export function versionOfCheckers(read: (path: string) => string): string {
  const paths = new Set(ENTRIES);
  // A set's loop also visits what is added on the way.
  for (const path of paths) {
    for (const [, imported = ""] of read(path).matchAll(IMPORT))
      paths.add(relative(ROOT, join(ROOT, dirname(path), imported)).replaceAll(sep, "/"));
  }
  for (const path of globSync(ASSETS, { cwd: ROOT })) paths.add(path.replaceAll(sep, "/"));
  const hash = createHash("sha256");
  for (const name of PACKAGES) hash.update(manifest.dependencies[name]);
  // A checkout on Windows may have other line ends.
  for (const path of [...paths].sort()) hash.update(read(path).replaceAll("\r\n", "\n"));
  return hash.digest("hex");
}

export const CHECKERS_VERSION = versionOfCheckers((path) => readFileSync(join(ROOT, path), "utf8"));
