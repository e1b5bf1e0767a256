// C simulation: clang compiles the source and its main() to WASM, which runs with nothing else in reach.
import { instrumented } from "../../wasm/meter/instrument.ts";
import { Meter, showSteps } from "../../wasm/meter/meter.ts";
import type { Parameter } from "../compiler/design.ts";
import type { Clang } from "../compiler/front/compile-to-ir.ts";
import { HLS_LIMITS } from "../compiler/refusal.ts";
import { type RecordedCall, recorder } from "./record.ts";
import { Runtime, Stopped } from "./runtime.ts";

export interface CSimulation {
  /** Whether main() returned 0. */
  passed: boolean;
  /** Why not. */
  problem?: string;
  output: string;
  /** The first few calls of the top. */
  calls: RecordedCall[];
}

const MAX_CALLS = 20;
/** What a call out of the module costs, since the meter cannot see the work that is done there. */
const STEPS_AN_IMPORT = 100;
const STEPS_OF: Record<string, number> = { printf: 2000, puts: 1000, __hls_pragma: 10 };
const REAL_TOP = "__hls_top";
const MEGABYTE = 2 ** 20;
const LINK = [
  "--target=wasm64",
  "-O0",
  "-mbulk-memory",
  "-nostdlib",
  "-w",
  "-Wl,--no-entry,--allow-undefined,--strip-all",
  `-Wl,--export=__heap_base,--export=__wasm_call_ctors,--export-if-defined=${REAL_TOP},--export-if-defined=__main_void`,
  `-Wl,--stack-first,-z,stack-size=${8 * MEGABYTE},--max-memory=${256 * MEGABYTE}`,
];

/** Calls of the top leave the module, so that they can be recorded on their way back in. */
function withTopImported(ir: string, symbol: string): string {
  return ir.replace(/^define .*$/gm, (header) => {
    if (!header.includes(`${symbol}(`)) return header;
    const declaration = header
      .replace(/^define (hidden )?/, "declare ")
      .replace(/ (!dbg !\d+ )?\{$/, "");
    return `${declaration}\n${header.replace(`${symbol}(`, `@${REAL_TOP}(`)}`;
  });
}

/** Nothing if there is no main(). Without `top`, no call is recorded. */
export async function simulateC(
  clang: Clang,
  ir: string,
  top?: { symbol: string; parameters: Parameter[] },
): Promise<CSimulation | undefined> {
  if (!/^define .*@(main|__main_argc_argv)\(/m.test(ir)) return undefined;
  const runtime = new Runtime();
  const calls: RecordedCall[] = [];
  const ended = (problem?: string): CSimulation => ({
    passed: !problem,
    problem,
    output: runtime.output,
    calls,
  });
  const { log, output } = await clang.run([...LINK, "unit.ll"], {
    "unit.ll": top ? withTopImported(ir, top.symbol) : ir,
  });
  if (!output) return ended(`it could not be linked. ${log.slice(0, 300)}`);
  let meter: Meter | undefined;
  try {
    const module = await WebAssembly.compile(instrumented(output));
    const record = top && recorder(runtime, top.parameters, calls);
    const callTop = (...args: bigint[]) => {
      const real = instance.exports[REAL_TOP] as (...given: (number | bigint)[]) => number;
      return record && calls.length < MAX_CALLS ? record(real, args) : real(...args);
    };
    const imports = { ...runtime.imports(), ...(top && { [top.symbol.slice(1)]: callTop }) };
    const env = Object.fromEntries(
      Object.entries(imports).map(([name, serve]) => {
        const steps = STEPS_OF[name] ?? STEPS_AN_IMPORT;
        const charged = (...args: bigint[]): unknown => {
          meter?.charge(steps);
          return serve(...args);
        };
        return [name, charged];
      }),
    );
    const missing = WebAssembly.Module.imports(module).find(
      ({ name }) => !Object.hasOwn(env, name),
    );
    if (missing) return ended(`${missing.name} has no body in these files`);
    const instance = await WebAssembly.instantiate(module, { env });
    const { __wasm_call_ctors: construct, __main_void: main } = instance.exports as Record<
      string,
      () => number
    >;
    if (!main) return ended("main() must take no arguments");
    runtime.attach(instance);
    meter = new Meter(instance);
    meter.allow(HLS_LIMITS.stepsToSimulate);
    construct?.();
    const status = main();
    return ended(status ? `main() returned ${status}` : undefined);
  } catch (error) {
    if (meter?.isSpent)
      return ended(
        `it was stopped after ${showSteps(HLS_LIMITS.stepsToSimulate)}. Is there an endless loop?`,
      );
    const isProgramsFault = [
      Stopped,
      WebAssembly.RuntimeError,
      WebAssembly.CompileError,
      RangeError,
    ].some((kind) => error instanceof kind);
    if (!isProgramsFault) throw error;
    return ended(`it stopped: ${(error as Error).message}`);
  }
}
