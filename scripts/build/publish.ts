import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ROOT } from "../setup/paths.mjs";

/** What the site serves and the command reads, beside their code. */
export const ASSETS = join(ROOT, "build", "assets");

/** Writes an asset in one move, and only if it changed: another command may be reading it. */
export function publish(path: string, content: string | Uint8Array): void {
  const file = join(ASSETS, path);
  if (existsSync(file) && readFileSync(file).equals(Buffer.from(content))) return;
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(`${file}.${process.pid}`, content);
  renameSync(`${file}.${process.pid}`, file);
}
