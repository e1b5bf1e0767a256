import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { readLabFolder } from "./labs.ts";

const folder = mkdtempSync(join(tmpdir(), "pqlab-test-"));
afterAll(() => rmSync(folder, { recursive: true }));

function suppliedBy(settings) {
  writeFileSync(join(folder, "lab.toml"), settings);
  return Object.keys(readLabFolder(folder)).filter((path) => path.startsWith("supplied/"));
}

test("borrows is read as TOML, whatever its comments and indentation", () => {
  const settings = `  borrows = [
    # "rtl/keccak/absent.sv" isn't needed [yet]
    'rtl/keccak/pq_keccak_pkg.sv',
  ]`;
  expect(suppliedBy(settings)).toEqual(["supplied/pq_keccak_pkg.sv"]);
});

test("a solution cannot be borrowed, and a mistake is named with its line", () => {
  expect(() => suppliedBy('borrows = ["labs/cbd/solution/cbd.py"]')).toThrow("cannot be borrowed");
  expect(() => suppliedBy('\nborrows = "a.sv"')).toThrow("lab.toml:2: borrows");
});
