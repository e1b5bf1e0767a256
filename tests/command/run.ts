// The command, run in a scratch folder that goes when the test file ends.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

export const ROOT = join(import.meta.dirname, "..", "..");
export const scratch = mkdtempSync(join(tmpdir(), "pqlab-test-"));
afterAll(() => rmSync(scratch, { recursive: true }));

export function pqlab(files, ...args) {
  for (const [name, content] of Object.entries(files)) writeFileSync(join(scratch, name), content);
  const launch = [join(ROOT, "scripts", "launch.mjs"), "pqlab", ...args, "--json"];
  const { status, stdout, stderr } = spawnSync(process.execPath, launch, {
    cwd: scratch,
    encoding: "utf8",
  });
  return { status, stderr, json: JSON.parse(stdout) };
}
