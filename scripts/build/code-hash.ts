import { readFileSync } from "node:fs";
import { join } from "node:path";
import { withImports } from "../../cli/disk/imports.ts";
import { ROOT } from "../setup/paths.mjs";
import { contentHash } from "../setup/steps.mjs";

const read = (path: string): string => readFileSync(join(ROOT, path), "utf8");

/** A hash of these modules, by their paths in pqlab, and of all that they import. */
export const codeHash = (...entries: string[]): string =>
  contentHash(...withImports(entries, read).map(read));
