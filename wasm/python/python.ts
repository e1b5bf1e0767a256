import type { Connection } from "../../base/workers/connection.ts";
import { LazyWorker } from "../../base/workers/lazy-worker.ts";
import { COCOTB_ASSET, readTestRun, type TestRequest, type TestRun } from "../cocotb/protocol.ts";
import { type Platform, readJsonAsset } from "../platform.ts";
import type { PythonHost, PythonService } from "./python-service.ts";
import { decode, encode } from "./wire.ts";

export type HostFunctions = Record<string, (...args: never[]) => unknown>;

interface OpenCall {
  host: HostFunctions;
  /** What a host function threw. The caller gets this, not Python's wrapping of it. */
  failure?: unknown;
}

/** Our Python, in a worker. It starts on first use, and again after `stop`. */
export class Python {
  readonly #platform: Platform;
  readonly #calls = new Map<number, OpenCall>();
  readonly #worker: LazyWorker<PythonService>;
  /** cocotb is loaded once into each worker that needs it. */
  readonly #cocotbLoads = new WeakMap<Connection<PythonService>, Promise<void>>();
  #nextId = 0;

  constructor(platform: Platform) {
    this.#platform = platform;
    const host: PythonHost = { answer: (id, name, args) => this.#answer(id, name, args) };
    this.#worker = new LazyWorker<PythonService>({
      spawn: () => platform.startWorker("python"),
      host,
      async begin(api) {
        const [folder, files] = await Promise.all([
          platform.fetchPyodide(),
          readJsonAsset<Record<string, string>>(platform, "python/library.json"),
        ]);
        await api.start(folder, files);
      },
    });
  }

  start(): Promise<Connection<PythonService>> {
    return this.#worker.start();
  }

  /** Runs the async Python function `module.function(host, ...args)`. */
  async call<Result>(target: string, args: unknown[], host: HostFunctions = {}): Promise<Result> {
    const { api } = await this.start();
    const id = this.#nextId++;
    const open: OpenCall = { host };
    this.#calls.set(id, open);
    try {
      return decode(await api.call(id, target, encode(args))) as Result;
    } catch (error) {
      throw open.failure ?? error;
    } finally {
      this.#calls.delete(id);
    }
  }

  async startCocotb(): Promise<Connection<PythonService>> {
    const connection = await this.start();
    let loading = this.#cocotbLoads.get(connection);
    if (!loading) {
      loading = this.#platform.readAsset(COCOTB_ASSET).then(connection.api.loadCocotb);
      loading.catch(() => connection.end());
      this.#cocotbLoads.set(connection, loading);
    }
    await loading;
    return connection;
  }

  /** Runs cocotb tests of our own, such as a lab's checks. A student's go to a Sandbox. */
  async runTests(request: TestRequest, files: Record<string, string>): Promise<TestRun> {
    const { api } = await this.startCocotb();
    return readTestRun(await api.runTests(request, files));
  }

  stop(): void {
    this.#worker.stop();
  }

  async #answer(id: number, name: string, args: string): Promise<string> {
    const open = this.#calls.get(id);
    const lent = open?.host[name];
    if (!open || !lent) throw new Error(`Python asked for ${name}, which this call does not offer`);
    try {
      return encode(await lent(...(decode(args) as never[])));
    } catch (error) {
      open.failure = error;
      throw new Error(String(error));
    }
  }
}
