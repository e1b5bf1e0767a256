import { type Connection, connect } from "../../base/workers/connection.ts";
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
  #worker?: { connection: Connection<PythonService>; ready: Promise<void>; cocotb?: Promise<void> };
  #nextId = 0;

  constructor(platform: Platform) {
    this.#platform = platform;
  }

  async start(): Promise<Connection<PythonService>> {
    if (!this.#worker || this.#worker.connection.ended) this.#worker = this.#launch();
    const { connection, ready } = this.#worker;
    await ready;
    return connection;
  }

  /** Runs the async Python function `module.function(host, ...args)`. */
  async call<Result>(target: string, args: unknown[], host: HostFunctions = {}): Promise<Result> {
    const { api } = await this.start();
    const [id, open]: [number, OpenCall] = [this.#nextId++, { host }];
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
    const [connection, worker] = [await this.start(), this.#worker];
    if (worker && !worker.cocotb) {
      worker.cocotb = this.#platform.readAsset(COCOTB_ASSET).then(connection.api.loadCocotb);
      worker.cocotb.catch(() => connection.end());
    }
    await worker?.cocotb;
    return connection;
  }

  /** Runs cocotb tests of our own, such as a lab's checks. A student's go to a Sandbox. */
  async runTests(request: TestRequest, files: Record<string, string>): Promise<TestRun> {
    return readTestRun(await (await this.startCocotb()).api.runTests(request, files));
  }

  stop(): void {
    this.#worker?.connection.end();
  }

  #launch() {
    const host: PythonHost = { answer: (id, name, args) => this.#answer(id, name, args) };
    const connection = connect<PythonService>(this.#platform.startWorker("python"), host);
    const ready = Promise.all([
      this.#platform.fetchPyodide(),
      readJsonAsset<Record<string, string>>(this.#platform, "python/library.json"),
    ]).then(([folder, files]) => connection.api.start(folder, files));
    ready.catch(() => connection.end());
    return { connection, ready };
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
