// A class's projects, and their batch script under tclsh with a stand-in for Vivado.

import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { bitstreamsCommand } from "../../cli/commands/class-bitstreams.ts";
import type { Outcome } from "../../cli/context.ts";
import { nodePlatform } from "../../cli/platform/platform.ts";
import { solutionOf, targetNamed } from "../../scripts/rigs/board.ts";
import { canvasBook, zipOf } from "../../scripts/rigs/class.ts";
import { IS_FULL } from "../../scripts/rigs/full.ts";
import { nativeEnvironment } from "../../scripts/setup/tools.mjs";

const root = mkdtempSync(join(tmpdir(), "pqlab batch $["));
const out = join(root, "out");
const uploads = join(root, "uploads.zip");
const GOOD = Object.entries(solutionOf(targetNamed("montgomery"))).find(([name]) =>
  name.endsWith("v"),
)[1];
const command = (options = {}) =>
  bitstreamsCommand({ platform: nodePlatform }, uploads, { lab: "montgomery", out, ...options });
const rowOf = ({ json }, id) => json.index.find(({ student }) => student === id);
let outcome: Outcome;

beforeAll(async () => {
  const files = {
    "a_101_9001_fqmul.sv": GOOD,
    "b_102_9002_broken.sv": "module fqmul(; endmodule",
    "c_103_9003_mine-1.sv": GOOD.replaceAll("\n", "\r\n"),
    "=2+2_104_assignsubmission_file/fqmul.sv": `${GOOD}// another`,
    "e_105_9005_report.pdf": "%PDF-1.7\0",
  };
  writeFileSync(uploads, zipOf(files));
  outcome = await command();
}, 180_000);
afterAll(() => rmSync(root, { recursive: true }));

/** The stand-in fails timing in the folder that is named. */
async function buildAll(failing = "") {
  const vivado = join(root, "vivado");
  const script = `#!/bin/sh
[ "$*" = "-mode batch -nojournal -nolog -source build.tcl" ] || exit 9
[ "$(basename "$PWD")" = "${failing}" ] && slack=-1 || slack=1
exec tclsh "$STAND_INS" build.tcl $slack 1
`;
  writeFileSync(vivado, script, { mode: 0o755 });
  const STAND_INS = join(import.meta.dirname, "vivado.tcl");
  const env = { ...(await nativeEnvironment()), VIVADO: vivado, STAND_INS };
  const { status, stdout } = spawnSync("tclsh", [join(out, "build-all.tcl")], { env });
  return { status, tried: [...`${stdout}`.matchAll(/^Building (\S+)/gm)].map(([, name]) => name) };
}

test("identical designs share a folder, and a bad one costs only itself", () => {
  expect([outcome.ok, outcome.json.designs, outcome.json.board]).toEqual([false, 2, "basys3"]);
  expect(rowOf(outcome, "101")).toMatchObject({
    bitstream: rowOf(outcome, "103").bitstream,
    note: "",
  });
  expect(rowOf(outcome, "102").note).toContain("does not compile");
  expect(rowOf(outcome, "105").note).toContain("no source");
  expect(readFileSync(join(out, "index.csv"), "utf8")).toContain(`104,"'=2+2"`);
});

test("the script goes on after a failure, and resumes", async () => {
  const [first, second] = ["101", "104"].map((id) => rowOf(outcome, id).design_hash).sort();
  expect(await buildAll(first)).toEqual({ status: 1, tried: [first, second] });
  await command();
  expect(await buildAll()).toEqual({ status: 0, tried: [first] });
  expect(existsSync(join(out, rowOf(outcome, "101").bitstream))).toBe(true);
  expect(await buildAll()).toEqual({ status: 0, tried: [] });
});

test("a folder is not used for a second board", async () => {
  await expect(command({ board: "zedboard" })).rejects.toThrow("holds montgomery for basys3");
});

if (IS_FULL)
  test("a gradebook gives each student's variant, and a course the board", async () => {
    const course = join(root, "course.toml");
    const gradebook = join(root, "book.csv");
    const settings = 'title = "T"\nboard = "microzed"\nvariant_seed = "fall"';
    writeFileSync(course, `${settings}\n[[labs]]\nid = "montgomery"\n`);
    writeFileSync(gradebook, canvasBook(1));
    const varied = await command({ course, gradebook, out: join(root, "varied") });
    const { variant, bitstream } = rowOf(varied, "101");
    expect([variant, bitstream]).toEqual(["login101", expect.stringMatching(/-\w{8}\/out_arm/)]);
    expect(
      readFileSync(join(root, "varied", dirname(dirname(bitstream)), "README.md"), "utf8"),
    ).toContain("--student=login101");
    expect(rowOf(varied, "103").note).toContain("no id of the gradebook");
  });
