import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CHECKERS_FILE, parseLab, variantOf } from "../../kit/lab/lab.ts";
import { ROOT } from "../platform/layout.mjs";
import { CHECKERS_VERSION, versionOfCheckers } from "./checkers.ts";
import { readLabFiles } from "./labs.ts";

const read = (path) => readFileSync(join(ROOT, path), "utf8");
const afterEditing = (edited) =>
  versionOfCheckers((path) => read(path) + (path === edited ? " " : ""));

test.each([
  "kit/checks/pqlab_checks.py",
  "kit/checks/pqlab_handshake.py",
  "kit/board/pqlab_board.py",
  "wasm/cocotb/pqlab_kernel.py",
  "model/pqlab/ml_kem/k_pke.py",
  "wasm/python-limits.ts",
  "wasm/meter/instrument.ts",
  "kit/grading/cost.ts",
  "wasm/netlist/cells.ts",
  "hls/compiler/back/schedule.ts",
  "hls/include/ap_int.h",
])("an edit to %s changes the checkers' version", (path) => {
  expect(afterEditing(path)).not.toBe(CHECKERS_VERSION);
});

test("an edit to what marks nothing leaves it, and so do Windows's line ends", () => {
  expect(afterEditing("cli/commands/serve.ts")).toBe(CHECKERS_VERSION);
  expect(versionOfCheckers((path) => read(path).replace(/\r?\n/g, "\r\n"))).toBe(CHECKERS_VERSION);
});

test("a lab's version follows the checkers', and so does a variant's", () => {
  const files = readLabFiles("cbd");
  expect(files[CHECKERS_FILE]).toBe(CHECKERS_VERSION);
  const edited = { ...files, [CHECKERS_FILE]: afterEditing("kit/checks/pqlab_checks.py") };
  const enrolment = { student: "ada", seed: "spring" };
  const before = parseLab("cbd", files);
  const after = parseLab("cbd", edited);
  expect(after.version).not.toBe(before.version);
  expect(variantOf(after, enrolment).version).not.toBe(variantOf(before, enrolment).version);
});
