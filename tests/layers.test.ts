// The rules of .dependency-cruiser.mjs, on small trees that break them.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../scripts/setup/paths.mjs";

/** `imports` gives each file's one import. Returns the names of the rules that are broken. */
function brokenRules(imports, keyword = "import") {
  using tree = mkdtempDisposableSync(join(tmpdir(), "pqlab-layers-"));
  const files = [...Object.keys(imports), ...Object.values(imports)];
  for (const file of files.filter((name) => !name.startsWith("node:"))) {
    const target = imports[file];
    const name = target?.startsWith("node:")
      ? target
      : `./${relative(dirname(file), target ?? "")}`;
    mkdirSync(join(tree.path, dirname(file)), { recursive: true });
    writeFileSync(join(tree.path, file), target ? `${keyword} { a } from "${name}";` : "");
  }
  const config = join(ROOT, ".dependency-cruiser.mjs");
  const { status, stdout } = spawnSync(
    join(ROOT, "node_modules", ".bin", "depcruise"),
    ["--config", config, "."],
    { cwd: tree.path, encoding: "utf8", env: { ...process.env, NO_COLOR: "1" } },
  );
  const rules = [...stdout.matchAll(/^ +error (\S+):/gm)].map(([, rule]) => rule);
  expect(status === 0).toBe(rules.length === 0);
  return rules.sort();
}

test("imports that run downwards break no rule", () => {
  const imports = {
    "web/pages/ntt/a.ts": "kit/lab/a.ts",
    "kit/lab/a.ts": "kit/board/a.ts",
    "kit/board/a.ts": "base/a.ts",
    "cli/a.ts": "node:fs",
  };
  expect(brokenRules(imports)).toEqual([]);
});

test("each kind of wrong import fails the lint", () => {
  const imports = {
    "wasm/a.ts": "hls/a.ts",
    "web/app/a.ts": "cli/a.ts",
    "kit/board/a.ts": "kit/lab/a.ts",
    "kit/model/a.ts": "kit/unlisted/a.ts",
    "kit/class/a.ts": "node:fs",
    "web/pages/ntt/a.ts": "web/pages/kem/a.ts",
  };
  expect(brokenRules(imports)).toEqual([
    "disk-only-in-cli",
    "layer-kit/board",
    "layer-kit/model",
    "layer-wasm",
    "layer-web",
    "pages-apart",
  ]);
});

test("a cycle fails it, even one of types", () => {
  const imports = { "base/a.ts": "base/b.ts", "base/b.ts": "base/a.ts" };
  expect(brokenRules(imports, "import type")).toEqual(["no-cycle"]);
});
