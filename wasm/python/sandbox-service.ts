// Runs in the worker that holds a student's Python, and nothing of the checks or the model.
import type { PyodideAPI } from "pyodide";
import { type CocotbHost, loadCocotb, type RawTestRun } from "../cocotb/host.ts";
import type { TestRequest } from "../cocotb/protocol.ts";
import { type Port, serve } from "../workers.ts";
import { confine } from "./confine.ts";
import { LIMITS } from "./limits.ts";
import { fromSnapshot, loadInterpreter, writeFiles } from "./pyodide.ts";

export interface SandboxService {
  /** Without a snapshot of an earlier start, it returns one. No student's code has run by then. */
  start(
    pyodideFolder: string,
    runner: string,
    cocotb?: Uint8Array,
    snapshot?: Uint8Array,
  ): Promise<Uint8Array | undefined>;
  /** Takes the student's files. From here on the worker is not trusted. */
  seal(files: Record<string, string>): void;
  /** JSON in and out: see `serve` in pqlab_sandbox.py. */
  request(json: string): string;
  runTests(request: TestRequest): Promise<RawTestRun>;
}

const STUDENT_FOLDER = "/student";

export function serveSandbox(port: Port): void {
  let pyodide: PyodideAPI;
  let runner: { serve(json: string): string; configure(json: string): void };
  let cocotb: CocotbHost;
  const service: SandboxService = {
    async start(pyodideFolder, source, archive, snapshot) {
      const discard = (): void => {};
      pyodide = await loadInterpreter(pyodideFolder, {
        jsglobals: Object.create(null),
        env: { PYTHONHASHSEED: "0" },
        stdin: () => null,
        stdout: discard,
        stderr: discard,
        ...(snapshot ? await fromSnapshot(pyodideFolder, snapshot) : { _makeSnapshot: true }),
      });
      writeFiles(pyodide, "/runner", { "pqlab_sandbox.py": source });
      runner = pyodide.runPython(
        "import sys; sys.path.append('/runner'); import pqlab_sandbox; pqlab_sandbox",
      );
      if (archive) cocotb = loadCocotb(pyodide, archive);
      if (snapshot) return undefined;
      if (archive) pyodide.runPython("import pqlab_cocotb; pqlab_cocotb.explain_assertions()");
      return pyodide.makeMemorySnapshot();
    },
    seal(files) {
      writeFiles(pyodide, STUDENT_FOLDER, files);
      runner.configure(JSON.stringify({ folder: STUDENT_FOLDER, ...LIMITS }));
      confine(pyodide, LIMITS.memoryMegabytes);
    },
    request(json) {
      try {
        return runner.serve(json);
      } catch {
        throw new Error("Python itself stopped");
      }
    },
    runTests: (request) =>
      cocotb.run(request, STUDENT_FOLDER, false).catch(() => {
        throw new Error("Python itself stopped");
      }),
  };
  serve(port, service);
}
