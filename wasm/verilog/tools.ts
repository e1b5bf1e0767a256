import type { Platform } from "../platform.ts";
import { type Connection, connect } from "../workers.ts";
import type { Compilation } from "./compile.ts";
import type { Diagnostic } from "./diagnostic.ts";
import { DESIGN_LIMITS } from "./limits.ts";
import type { Proof } from "./proof.ts";
import type { YosysHost, YosysService } from "./service.ts";
import type { DesignSource } from "./slang.ts";
import type { Synthesis } from "./synthesis.ts";

type Api = Connection<YosysService>["api"];

const MAX_KEPT = 16;

class Overdue extends Error {}

const overdue = (doing: string, seconds: number): { diagnostics: Diagnostic[] } => ({
  diagnostics: [
    {
      severity: "error",
      kind: "size",
      message: `Time limit: ${doing} took over ${seconds} seconds.`,
    },
  ],
});

/** Yosys, in a worker that does one thing at a time. It starts on first use, and again after `stop`. */
export class VerilogTools {
  readonly #platform: Platform;
  readonly #host: YosysHost;
  readonly #compiled = new Map<string, Compilation>();
  #worker?: { connection: Connection<YosysService>; ready: Promise<void> };
  #queue: Promise<unknown> = Promise.resolve();

  constructor(platform: Platform, onDownload: (fraction: number) => void = () => {}) {
    this.#platform = platform;
    this.#host = { downloaded: onDownload };
  }

  async start(): Promise<Connection<YosysService>> {
    if (!this.#worker || this.#worker.connection.ended) {
      const connection = connect<YosysService>(this.#platform.startWorker("yosys"), this.#host);
      this.#worker = { connection, ready: connection.api.start() };
      this.#worker.ready.catch(() => connection.end());
    }
    const { connection, ready } = this.#worker;
    await ready;
    return connection;
  }

  async compile(source: DesignSource, signal?: AbortSignal): Promise<Compilation> {
    const [key, seconds] = [JSON.stringify(source), DESIGN_LIMITS.secondsToCompile];
    const result =
      this.#compiled.get(key) ??
      (await this.#inTurn((api) => api.compile(source), seconds, signal));
    if (!result) return overdue("compiling", seconds);
    this.#compiled.delete(key);
    this.#compiled.set(key, result);
    for (const oldest of [...this.#compiled.keys()].slice(0, -MAX_KEPT))
      this.#compiled.delete(oldest);
    return result;
  }

  async synthesize(source: DesignSource, signal?: AbortSignal): Promise<Synthesis> {
    const seconds = DESIGN_LIMITS.secondsToSynthesize;
    return (
      (await this.#inTurn((api) => api.synthesize(source), seconds, signal)) ??
      overdue("synthesis", seconds)
    );
  }

  async prove(
    source: DesignSource,
    specification: DesignSource,
    {
      signal,
      seconds = DESIGN_LIMITS.secondsToProve,
    }: { signal?: AbortSignal; seconds?: number } = {},
  ): Promise<Proof> {
    const proof = await this.#inTurn((api) => api.prove(source, specification), seconds, signal);
    return proof ?? { result: "undecided", reason: `not decided in time (${seconds} seconds).` };
  }

  stop(): void {
    this.#worker?.connection.end();
  }

  /** Gives nothing if the time runs out. Only killing the worker stops Yosys. */
  #inTurn<T>(
    work: (api: Api) => Promise<T>,
    seconds: number,
    signal?: AbortSignal,
  ): Promise<T | undefined> {
    const result = this.#queue.then(async () => {
      signal?.throwIfAborted();
      const connection = await this.start();
      signal?.throwIfAborted();
      const abort = (): void => connection.end(signal?.reason);
      const timer = setTimeout(() => connection.end(new Overdue()), 1000 * seconds);
      signal?.addEventListener("abort", abort);
      try {
        return await work(connection.api);
      } catch (error) {
        if (error instanceof Overdue) return undefined;
        throw error;
      } finally {
        clearTimeout(timer);
        signal?.removeEventListener("abort", abort);
      }
    });
    this.#queue = result.catch(() => {});
    return result;
  }
}
