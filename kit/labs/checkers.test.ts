import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { ROOT } from "../../wasm/node/layout.mjs";
import { CHECKERS_VERSION, versionOfCheckers } from "./checkers.ts";
import { readLab, readLabFiles } from "./folders.ts";

const read = (path) => readFileSync(join(ROOT, path), "utf8");
const afterEditing = (edited) =>
  versionOfCheckers((path) => read(path) + (path === edited ? " " : ""));

test.each([
  "kit/labs/pqlab_checks.py",
  "kit/labs/pqlab_handshake.py",
  "kit/board/pqlab_board.py",
  "wasm/cocotb/pqlab_kernel.py",
  "model/pqlab/ml_kem/k_pke.py",
  "wasm/python/limits.ts",
  "wasm/meter/instrument.ts",
  "kit/labs/cost.ts",
  "wasm/netlist/cells.ts",
  "hls/compiler/back/schedule.ts",
  "hls/include/ap_int.h",
])("an edit to %s changes the checkers' version", (path) => {
  expect(afterEditing(path)).not.toBe(CHECKERS_VERSION);
});

test("an edit to what marks nothing leaves it, and so do Windows's line ends", () => {
  expect(afterEditing("kit/cli/serve.ts")).toBe(CHECKERS_VERSION);
  expect(versionOfCheckers((path) => read(path).replace(/\r?\n/g, "\r\n"))).toBe(CHECKERS_VERSION);
});

test("a lab's version follows the checkers'", async () => {
  vi.resetModules();
  vi.doMock("./checkers.ts", () => ({
    CHECKERS_VERSION: afterEditing("kit/labs/pqlab_checks.py"),
  }));
  const { parseLab } = await import("./lab.ts");
  expect(parseLab("cbd", readLabFiles("cbd")).version).not.toBe(readLab("cbd").version);
});
