import { execFileSync } from "node:child_process";
import { mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { expect, test, vi } from "vitest";
import { CACHE } from "./paths.mjs";
import { nativeEnvironment } from "./tools.mjs";

const PINNED = ["iverilog", "vvp", "verilator", "g++", "make", "python", "tclsh", "ruff", "mypy"];

test.each(PINNED)("the pinned %s wins over one that is first on the PATH", async (program) => {
  using folder = mkdtempDisposableSync(join(tmpdir(), "pqlab-path-"));
  writeFileSync(join(folder.path, program), "#!/bin/sh\n", { mode: 0o755 });
  vi.stubEnv("PATH", folder.path + delimiter + process.env.PATH);
  const env = await nativeEnvironment();
  const found = execFileSync("sh", ["-c", `command -v ${program}`], { env, encoding: "utf8" });
  expect(found.startsWith(CACHE), found).toBe(true);
});
