// Runs in the worker that holds our own Python: the model and the labs' checks.
import { type Port, serve } from "../workers.ts";
import { loadInterpreter, writeFiles } from "./pyodide.ts";

export interface PythonService {
  start(pyodideFolder: string, files: Record<string, string>): Promise<void>;
  call(id: number, target: string, args: string): Promise<string>;
}

export interface PythonHost {
  answer(id: number, name: string, args: string): Promise<string>;
}

type Ask = (name: string, args: string) => Promise<string>;
type Dispatch = (target: string, args: string, ask: Ask) => Promise<string>;

const LIBRARY = "/pqlab";

export function servePython(port: Port): void {
  let dispatch: Dispatch;
  const service: PythonService = {
    async start(pyodideFolder, files) {
      const pyodide = await loadInterpreter(pyodideFolder, { env: { PYTHONPATH: LIBRARY } });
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
  };
  const host = serve<PythonHost>(port, service);
}
