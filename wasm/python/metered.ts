// An interpreter whose work is counted, and which sees nothing that differs between machines.
import type { PyodideAPI } from "pyodide";
import { isMachineFault, type Meter } from "../meter/meter.ts";
import { World } from "../meter/world.ts";
import { loadInterpreter } from "./pyodide.ts";

/** Python was stopped from outside, or stopped itself. It is not fit to run again. */
export interface Halt {
  kind: "time" | "crash";
  /** The innermost place in the student's own code. */
  file?: string;
  line?: number;
}

export interface MeteredPython {
  pyodide: PyodideAPI;
  meter: Meter;
  /** What `os.urandom` gives from here on depends on the seed alone. */
  restartChance(seed: number): void;
  /** Runs Python, within what `meter` allows. It throws if the machine was at fault. */
  attempt<T>(work: () => T): { value: T; halt?: never } | { halt: Halt };
}

export const STUDENT_FOLDER = "/student";

const STEPS_FOR_A_TRACEBACK = 1e7;
/**
 * Recursion that passes through C, as with `functools.cache`, raises RecursionError when it has
 * used this much of Emscripten's stack. That is before the engine's own stack, of no fixed size, ends.
 */
const STACK_BYTES = 160 * 1024;
const STRUCT_TM_BYTES = 44;
const FRAME = new RegExp(`^ +File "${STUDENT_FOLDER}/(.*)", line (\\d+) in `, "m");

type Functions = Record<string, (...args: never[]) => unknown>;
type Instantiate = (
  imports: { env: Functions },
  done: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
) => unknown;

/** The parts of Pyodide that are not among its promises. */
interface Internals {
  _api: { fatal_error(error: unknown): never };
  _module: {
    _dump_traceback(): void;
    _emscripten_stack_get_base(): number;
    _PyThreadState_Get(): number;
    _PyUnstable_ThreadState_SetStackProtection(thread: number, start: number, size: number): number;
  };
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

function placeIn(traceback: string): Pick<Halt, "file" | "line"> {
  const [, path, line] = FRAME.exec(traceback) ?? [];
  if (!path || !Number(line)) return {};
  // CPython writes it in ASCII.
  const file = path
    .replace(/.*\//, "")
    .replace(/\\(x\w{2}|u\w{4}|U\w{8})/g, (code) =>
      String.fromCodePoint(Number(`0x${code.slice(2)}`)),
    );
  return { file, line: Number(line) };
}

/** Without a snapshot to start from, it can make one. */
export async function loadMetered(folder: string, snapshot?: Uint8Array): Promise<MeteredPython> {
  const { default: create } = await import(/* @vite-ignore */ `${folder}pyodide.asm.mjs`);
  const world = new World();
  let hear: ((line: string) => void) | undefined;
  const pyodide = await loadInterpreter(folder, {
    jsglobals: Object.create(null),
    env: { PYTHONHASHSEED: "0", LANG: "C.UTF-8" },
    _sysExecutable: "/python",
    stdin: () => null,
    stdout: (line) => hear?.(line),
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
  const { meter } = world;
  const { _api: api, _module: module } = pyodide as unknown as Internals;
  // Pyodide's own handler asks the user to report a bug.
  api.fatal_error = (error) => {
    throw error;
  };

  module._PyUnstable_ThreadState_SetStackProtection(
    module._PyThreadState_Get(),
    module._emscripten_stack_get_base() - STACK_BYTES,
    STACK_BYTES,
  );

  /** CPython can list its frames from any state, as it does after a segmentation fault. */
  function whereItStopped(): Pick<Halt, "file" | "line"> {
    const lines: string[] = [];
    hear = (line) => lines.push(line);
    meter.allow(STEPS_FOR_A_TRACEBACK);
    try {
      module._dump_traceback();
    } catch {
      // The innermost frames come first, so those that were listed will do.
    }
    return placeIn(lines.join("\n"));
  }

  return {
    pyodide,
    meter,
    restartChance: (seed) => world.restartChance(seed),
    attempt(work) {
      try {
        return { value: work() };
      } catch (error) {
        if (meter.isSpent) return { halt: { kind: "time", ...whereItStopped() } };
        if (!isMachineFault(error)) return { halt: { kind: "crash" } };
        const { line } = whereItStopped();
        throw new Error(`Python ran out of stack or memory${line ? ` at line ${line}` : ""}`);
      }
    },
  };
}
