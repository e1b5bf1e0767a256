// Runs in the worker that holds our own Python: the model and the labs' checks.
import type { PyodideAPI } from "pyodide";
import { type Port, serve } from "../../base/workers/connection.ts";
import { type CocotbHost, loadCocotb } from "../cocotb/host.ts";
import type { RawTestRun, TestRequest } from "../cocotb/protocol.ts";
import { importPyodide, writeFiles } from "./pyodide.ts";

export interface PythonService {
  start(pyodideFolder: string, files: Record<string, string>): Promise<void>;
  call(id: number, target: string, args: string): Promise<string>;
  loadCocotb(archive: Uint8Array): void;
  runTests(request: TestRequest, files: Record<string, string>): Promise<RawTestRun>;
}

export interface PythonHost {
  answer(id: number, name: string, args: string): Promise<string>;
}

type Ask = (name: string, args: string) => Promise<string>;
type Dispatch = (target: string, args: string, ask: Ask) => Promise<string>;

const LIBRARY = "/pqlab";

export function servePython(port: Port): void {
  let pyodide: PyodideAPI;
  let dispatch: Dispatch;
  let cocotb: CocotbHost;
  /** By their files, so that a lab's checks are imported only once. */
  const testFolders = new Map<string, string>();
  const service: PythonService = {
    async start(pyodideFolder, files) {
      const { loadPyodide } = await importPyodide(pyodideFolder);
      pyodide = await loadPyodide({ env: { PYTHONPATH: LIBRARY } });
      writeFiles(pyodide, LIBRARY, files);
      dispatch = pyodide.runPython(
        "import importlib; importlib.invalidate_caches(); import pqlab_bridge; pqlab_bridge.dispatch",
      );
    },
    async call(id, target, args) {
      try {
        return await dispatch(target, args, (name, data) => host.answer(id, name, data));
      } catch (error) {
        // Pyodide's own errors cannot cross to another thread.
        throw new Error(error instanceof Error ? error.message : String(error));
      }
    },
    loadCocotb(archive) {
      cocotb = loadCocotb(pyodide, archive);
    },
    runTests(request, files) {
      const key = JSON.stringify(files);
      const folder = testFolders.get(key) ?? `/tests/${testFolders.size}`;
      if (!testFolders.has(key)) writeFiles(pyodide, folder, files);
      testFolders.set(key, folder);
      return cocotb.run(request, folder);
    },
  };
  const host = serve<PythonHost>(port, service);
}
