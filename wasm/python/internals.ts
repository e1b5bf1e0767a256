// Every use of what Pyodide does not promise to keep. To change its version, check each one here.
import type { PyodideAPI } from "pyodide";
import type { World } from "../meter/world.ts";
import { importPyodide } from "./pyodide.ts";

const WRITTEN_FOR = "314.0.8";
const STRUCT_TM_BYTES = 44;

export interface Internals {
  /** Python raises RecursionError when it has used this much of Emscripten's stack. */
  limitStack(bytes: number): void;
  /** Lists Python's frames on standard output, innermost first. */
  dumpTraceback(): void;
  /** Only for an interpreter that was not itself started from one. */
  snapshot(): Uint8Array;
  /** Python calls `poll` every so often, and raises the signal that it returns, unless that is 0. */
  pollForSignals(poll: () => number): void;
}

interface Settings {
  /** It gives the interpreter its time and chance, and is attached to its instance. */
  world: World;
  snapshot?: Uint8Array;
  stdout(line: string): void;
}

type Functions = Record<string, (...args: never[]) => unknown>;
type Instantiate = (
  imports: { env: Functions },
  done: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
) => unknown;

interface PrivateMembers {
  _api: { fatal_error(error: unknown): never };
  _module: {
    _dump_traceback(): void;
    _emscripten_stack_get_base(): number;
    _PyThreadState_Get(): number;
    _PyUnstable_ThreadState_SetStackProtection(thread: number, start: number, size: number): number;
  };
}

/** Under Node, Pyodide gets the file constants from `process.binding`, which a sandbox forbids. */
export function answerProcessBinding(nodeProcess: object, fileConstants: object): void {
  Object.assign(nodeProcess, { binding: () => ({ fs: fileConstants }) });
}

/** In place of Emscripten's own clocks, time zone and name for the browser. */
function surroundings(world: World, { _gmtime_js, _timegm_js }: Functions) {
  return {
    ...world.wasi,
    emscripten_get_now: () => world.nanoseconds() / 1e6,
    emscripten_date_now: () => Number(world.wallNanoseconds()) / 1e6,
    _tzset_js: () => {},
    _mktime_js: _timegm_js,
    _localtime_js(time: never, address: never) {
      world.bytes(address, STRUCT_TM_BYTES).fill(0);
      return _gmtime_js?.(time, address);
    },
    _Py_emscripten_runtime: () => 0,
  };
}

function internalsOf(pyodide: PyodideAPI): Internals {
  const { _module: module } = pyodide as unknown as PrivateMembers;
  return {
    limitStack(bytes) {
      const lowest = module._emscripten_stack_get_base() - bytes;
      module._PyUnstable_ThreadState_SetStackProtection(module._PyThreadState_Get(), lowest, bytes);
    },
    dumpTraceback: () => module._dump_traceback(),
    snapshot: () => pyodide.makeMemorySnapshot(),
    pollForSignals(poll) {
      // Pyodide only uses element 0. A real buffer would need SharedArrayBuffer and special headers.
      const buffer = {
        get 0() {
          return poll();
        },
        set 0(_: number) {},
      };
      pyodide.setInterruptBuffer(buffer as unknown as Uint8Array);
    },
  };
}

/** An interpreter that sees nothing of the machine, and whose fatal errors are simply thrown. */
export async function loadWithInternals(
  folder: string,
  { world, snapshot, stdout }: Settings,
): Promise<{ pyodide: PyodideAPI; internals: Internals }> {
  const { loadPyodide, version } = await importPyodide(folder);
  if (version !== WRITTEN_FOR)
    throw new Error(
      `wasm/python/internals.ts is written for Pyodide ${WRITTEN_FOR}, not ${version}`,
    );
  const { default: create } = await import(/* @vite-ignore */ `${folder}pyodide.asm.mjs`);
  const pyodide = await loadPyodide({
    jsglobals: Object.create(null),
    env: { PYTHONHASHSEED: "0", LANG: "C.UTF-8" },
    _sysExecutable: "/python",
    stdin: () => null,
    stdout,
    stderr: () => {},
    // A copy starts at an aligned address.
    ...(snapshot ? { _loadSnapshot: new Uint8Array(snapshot) } : { _makeSnapshot: true }),
    async createPyodideModule(settings) {
      const instantiate = settings.instantiateWasm as unknown as Instantiate;
      const instantiateWasm: Instantiate = (imports, done) => {
        // Emscripten gives the one object as WASI's imports too.
        Object.assign(imports.env, surroundings(world, imports.env));
        return instantiate(imports, (instance, module) => {
          world.attach(instance);
          done(instance, module);
        });
      };
      const module = await create(Object.assign(settings, { instantiateWasm }));
      // Pyodide does not itself make room for a snapshot.
      while (module.HEAP8.length < (snapshot?.length ?? 0)) module._malloc(2 ** 20);
      return module;
    },
  });
  // Pyodide's own handler asks the user to report a bug.
  (pyodide as unknown as PrivateMembers)._api.fatal_error = (error) => {
    throw error;
  };
  return { pyodide, internals: internalsOf(pyodide) };
}
