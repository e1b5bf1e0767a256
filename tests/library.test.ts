import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { libraryExample } from "../scripts/rigs/library.ts";
import { ROOT } from "../scripts/setup/paths.mjs";

/** Inside the checkout, where "pqlab" means this package. */
function runProgram(program) {
  const folder = mkdtempSync(join(ROOT, "build", "program-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "main.mjs"), program);
  return execFileSync(process.execPath, ["main.mjs"], {
    cwd: folder,
    encoding: "utf8",
    stdio: "pipe",
  });
}

test("the manual's program prints what the manual says", () => {
  const { program, output } = libraryExample();
  expect(runProgram(program)).toBe(output);
});

test("the package exports the names that the manual lists, and no file by its path", () => {
  const page = readFileSync(join(ROOT, "docs", "library.md"), "utf8");
  const listed = [...page.matchAll(/^\| (`.*?) *\|/gm)].flatMap(([, cell]) => cell.match(/\w+/g));
  const names = runProgram('console.log(Object.keys(await import("pqlab")).join(" "))');
  expect(names.trim().split(" ")).toEqual(listed.sort());
  expect(() => runProgram('import "pqlab/kit/model/model.ts"')).toThrow("PATH_NOT_EXPORTED");
});
