// Meters one of YoWASP's tools. Its package compiles and instantiates the module itself, so this
// stands in for WebAssembly's own functions. It is for a worker that runs one thing at a time.
import { hasOwnMemory, instrumented } from "./instrument.ts";
import { isMachineFault, UNLIMITED } from "./meter.ts";
import { World } from "./world.ts";

type ToolRun<T> =
  | { ended: "returned"; value: T }
  | { ended: "threw"; error: unknown }
  | { ended: "spent" }
  | { ended: "out of memory" };

/** Runs the tool, which is stopped after `steps`. It rejects if the machine was at fault. */
export type MeteredRun = <T>(steps: number, run: () => T | Promise<T>) => Promise<ToolRun<T>>;

/** Call this before the tool is loaded. `prepare` may change its code first. */
export function meterTool(
  name: string,
  megabytes: number,
  prepare?: (code: Uint8Array) => void,
): MeteredRun {
  const instantiate = WebAssembly.instantiate.bind(WebAssembly);
  const metered = new WeakSet<WebAssembly.Module>();
  let allowance = UNLIMITED;
  let current: World | undefined;

  WebAssembly.compileStreaming = async (source) => {
    const bytes = new Uint8Array(await (await source).arrayBuffer());
    // The others are small adapters to WASI.
    if (!hasOwnMemory(bytes)) return WebAssembly.compile(bytes);
    prepare?.(bytes);
    const counting = instrumented(bytes, megabytes);
    const compiling = WebAssembly.compile(counting);
    // The engine has made its own copy. These two are freed now, and not at some later collection.
    for (const { buffer } of [bytes, counting]) buffer.transfer(0);
    const module = await compiling;
    metered.add(module);
    return module;
  };

  async function instantiateInWorld(module: WebAssembly.Module, imports: WebAssembly.Imports) {
    if (!metered.has(module)) return instantiate(module, imports);
    const world = new World();
    const wasi = { ...imports.wasi_snapshot_preview1, ...world.wasi };
    const instance = await instantiate(module, { ...imports, wasi_snapshot_preview1: wasi });
    world.attach(instance);
    world.meter.allow(allowance);
    current = world;
    return instance;
  }
  Object.assign(WebAssembly, { instantiate: instantiateInWorld });

  return async (steps, run) => {
    allowance = steps;
    try {
      return { ended: "returned", value: await run() };
    } catch (error) {
      if (current?.meter.isSpent) return { ended: "spent" };
      if (isMachineFault(error))
        throw new Error(
          `${name} ran out of this machine's stack or memory. Is something nested very deeply?`,
        );
      // C++ throws when it gets no memory. The request that failed may have been to double a table.
      if (error instanceof WebAssembly.Exception && (current?.megabytes ?? 0) > megabytes / 2)
        return { ended: "out of memory" };
      return { ended: "threw", error };
    } finally {
      current = undefined;
    }
  };
}
