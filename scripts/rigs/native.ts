// Runs under native simulators, which tests and benchmarks hold pqlab's own to.
import { globSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Files } from "../../base/files.ts";
import { designSource } from "../../kit/design/compile.ts";
import type { Lab } from "../../kit/lab/lab.ts";
import { RTL } from "../build/blocks.ts";
import { ROOT } from "../setup/paths.mjs";
import { run } from "../setup/steps.mjs";
import { nativeEnvironment } from "../setup/tools.mjs";

/** As in rtl/testing/test_blocks.py. */
export const RTL_SEED = Number(process.env.PQLAB_SEED ?? 203);

/** From cocotb's results.xml. `time` is when the test ended, in picoseconds. */
function readResults(xml: string): { name: string; outcome: string; time: number }[] {
  return xml
    .split("<testcase ")
    .slice(1)
    .map((testCase) => ({
      name: /\bname="([^"]*)"/.exec(testCase)?.[1] ?? "",
      outcome: /<(failure|error)\b/.test(testCase)
        ? "failed"
        : testCase.includes("<skipped")
          ? "skipped"
          : "passed",
      time: Math.round(1000 * Number(/"sim_time_stop" value="([^"]*)"/.exec(testCase)?.[1])),
    }));
}

/** The Python suite leaves these behind. They are made again if the RTL or the seed has changed. */
export async function nativeResults(design: string): Promise<ReturnType<typeof readResults>> {
  const file = join(ROOT, "build", "cocotb", design, `test_block[${design}].result.xml`);
  const changed = (path: string): number => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const sources = globSync("**/*.{sv,py,toml}", { cwd: RTL }).map((path) => join(RTL, path));
  const isCurrent =
    sources.every((source) => changed(source) < changed(file)) &&
    readFileSync(file, "utf8").includes(`"random_seed" value="${RTL_SEED}"`);
  if (!isCurrent) {
    const test = `rtl/testing/test_blocks.py::test_block[${design}]`;
    await run("pytest", ["-q", test], { cwd: ROOT, env: await nativeEnvironment() });
  }
  return readResults(readFileSync(file, "utf8"));
}

export interface NativeVerdict {
  /** Compiling and running. Starting the Python that launches both is left out. */
  seconds: number;
  ran: number;
  /** The names of the checks that failed. */
  failures: string[];
}

/** A Verilog lab's checks under native cocotb. A second run in one `folder` reuses what it can. */
export async function nativeVerdict(
  simulator: "icarus" | "verilator",
  lab: Lab,
  files: Files,
  folder: string,
): Promise<NativeVerdict> {
  for (const [name, text] of Object.entries({
    ...designSource(lab, files).files,
    "checks.py": lab.checksSource,
  }))
    writeFileSync(join(folder, name), text);
  const env = await nativeEnvironment();
  const output = await run(
    "python",
    [join(import.meta.dirname, "run_checks.py"), simulator, lab.top, folder],
    { env },
  );
  const { seconds, results } = JSON.parse(/^\{"seconds".*/m.exec(output)?.[0] ?? "");
  const tests = readResults(readFileSync(results, "utf8"));
  const failures = tests.filter(({ outcome }) => outcome !== "passed").map(({ name }) => name);
  return { seconds, ran: tests.length, failures };
}
