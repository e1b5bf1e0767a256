// An interpreter whose work is counted, and which sees nothing that differs between machines.
import type { PyodideAPI } from "pyodide";
import { isMachineFault, type Meter } from "../meter/meter.ts";
import { World } from "../meter/world.ts";
import { type Internals, loadWithInternals } from "./internals.ts";

/** Python was stopped from outside, or stopped itself. It is not fit to run again. */
export interface Halt {
  kind: "time" | "crash";
  /** The innermost place in the student's own code. */
  file?: string;
  line?: number;
}

export interface MeteredPython {
  pyodide: PyodideAPI;
  internals: Internals;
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
const FRAME = new RegExp(`^ +File "${STUDENT_FOLDER}/(.*)", line (\\d+) in `, "m");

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
  const world = new World();
  let hear: ((line: string) => void) | undefined;
  const { pyodide, internals } = await loadWithInternals(folder, {
    snapshot,
    stdout: (line) => hear?.(line),
    world,
  });
  const { meter } = world;
  internals.limitStack(STACK_BYTES);

  /** CPython can list its frames from any state, as it does after a segmentation fault. */
  function whereItStopped(): Pick<Halt, "file" | "line"> {
    const lines: string[] = [];
    hear = (line) => lines.push(line);
    meter.allow(STEPS_FOR_A_TRACEBACK);
    try {
      internals.dumpTraceback();
    } catch {
      // The innermost frames come first, so those that were listed will do.
    }
    return placeIn(lines.join("\n"));
  }

  return {
    pyodide,
    internals,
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
