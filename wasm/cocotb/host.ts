// cocotb in one interpreter, inside a worker.
import type { PyodideAPI } from "pyodide";
import { openBridge } from "./bridge.ts";
import type { TestRequest, TestRun } from "./protocol.ts";

/** `report` is JSON that Python wrote. It is to be checked as `testReport`. */
export type RawTestRun = Pick<TestRun, "output" | "frames"> & { report: string };

export interface CocotbHost {
  /** `folder` holds the test modules. Unless `isTrusted`, they are imported afresh for each run. */
  run(request: TestRequest, folder: string, isTrusted: boolean): Promise<RawTestRun>;
}

const PACKAGES = "/cocotb";

/** `archive` is the zip that scripts/build/cocotb.ts makes. */
export function loadCocotb(pyodide: PyodideAPI, archive: Uint8Array): CocotbHost {
  pyodide.unpackArchive(new Uint8Array(archive), "zip", { extractDir: PACKAGES });
  const runTests = pyodide.runPython(
    `import sys; sys.path.append("${PACKAGES}"); import pqlab_cocotb; pqlab_cocotb.run`,
  );
  return {
    async run({ model, ...settings }, folder, isTrusted) {
      const { signals, functions, result } = await openBridge({ model, ...settings });
      const report = runTests(
        JSON.stringify({ ...settings, signals, folder, isTrusted }),
        functions,
      );
      return { report, ...result() };
    },
  };
}
