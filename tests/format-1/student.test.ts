// The file that pqlab 0.1 exported. tests/browser/full-term.spec.ts and identity.spec.ts open the rest.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";

test("pqlab grade gives a format-1 export the mark that its student saw", () => {
  const file = join(import.meta.dirname, "student", "export.json");
  const launch = join(import.meta.dirname, "..", "..", "scripts", "launch.mjs");
  const flags = ["--student=ab12", "--variant-seed=fall", "--json"];
  const { stdout } = spawnSync(process.execPath, [launch, "pqlab", "grade", "cbd", file, ...flags]);
  expect(JSON.parse(stdout)).toMatchObject({ score: 100, max_score: 100 });
});
