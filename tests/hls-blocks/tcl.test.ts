// hls/tcl/run.tcl under tclsh, with stand-ins for both of AMD's tools.
import { spawnSync } from "node:child_process";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { HLS_FOLDER } from "../../cli/disk/hls-library.ts";
import { LIBRARY_DESIGNS } from "../../hls/library.ts";
import { nativeEnvironment } from "../../scripts/setup/tools.mjs";

async function runScript(release, settings) {
  const args = [join(import.meta.dirname, "hls.tcl"), join(HLS_FOLDER, "tcl", "run.tcl"), release];
  const env = { ...(await nativeEnvironment()), ...settings };
  const { status, stdout, stderr } = spawnSync("tclsh", args, { cwd: tmpdir(), env });
  const lines = String(stdout).trim().split("\n");
  const calls = lines.map((line) => line.split("\t"));
  const steps = calls.map(([name]) => name).filter((name) => name.endsWith("_design"));
  return { status, error: String(stderr), calls, steps };
}

test.each(["2019.2", "2023.2"])("release %s takes every design through each step", async (year) => {
  for (const DESIGN of LIBRARY_DESIGNS) {
    const { status, error, calls, steps } = await runScript(year, { DESIGN });
    expect([status, error]).toEqual([0, ""]);
    expect(basename(calls.find(([name]) => name === "add_files")[1])).toBe(`${DESIGN}.cpp`);
    expect(steps).toEqual(["csim_design", "csynth_design", "cosim_design", "export_design"]);
  }
});

test("settings choose the steps and the clock, and wrong ones are named", async () => {
  const { calls, steps } = await runScript("2023.2", { STEPS: "csynth", PERIOD_NS: "9" });
  expect(steps).toEqual(["csynth_design"]);
  expect(calls).toContainEqual(["create_clock", "-period", "9"]);
  expect((await runScript("2023.2", { DESIGN: "rsa" })).error).toContain("no design rsa");
  expect((await runScript("2023.2", { STEPS: "route" })).error).toContain("no step route");
});
