// Assembles the coprocessor's microcode into the module that rtl/core/blocks.toml names.
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Assembly, assemble, programModule } from "../../kit/microcode/assemble.ts";
import { Layout } from "../../kit/microcode/layout.ts";
import { ROOT } from "../setup/paths.mjs";
import { writeIfChanged } from "./publish.ts";

const CORE = join(ROOT, "rtl", "core");
const read = (...path: string[]): string => readFileSync(join(CORE, ...path), "utf8");

export const readLayout = (): Layout => new Layout(read("pq_core_pkg.sv"));

let assembly: Assembly | undefined;

export function buildMicrocode(): Assembly {
  if (assembly) return assembly;
  const layout = readLayout();
  const files = globSync("*.mc", { cwd: join(CORE, "microcode") }).sort();
  assembly = assemble(
    Object.fromEntries(files.map((name) => [name, read("microcode", name)])),
    layout,
  );
  writeIfChanged(join(CORE, "assembled", "pq_core_program.sv"), programModule(assembly, layout));
  return assembly;
}
