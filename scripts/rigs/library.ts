import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../setup/paths.mjs";

/** The program in docs/library.md, and what that page says it prints. */
export function libraryExample(): { program: string; output: string } {
  const page = readFileSync(join(ROOT, "docs", "library.md"), "utf8");
  const [, program, output] = /```js\n(.*?)```\s+It prints `(.*?)`/s.exec(page) ?? [];
  if (!program || !output) throw new Error("docs/library.md has no example");
  return { program, output: `${output}\n` };
}
