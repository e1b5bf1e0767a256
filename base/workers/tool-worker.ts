import { asNotGraded, NotGraded } from "../errors.ts";
import { startBackstop } from "./backstop.ts";
import { type Connection, connect, type WorkerHandle } from "./connection.ts";

type Api<Service> = Connection<Service>["api"];

const MAX_KEPT = 16;
/** Several times what the largest allowance of steps takes. */
const BACKSTOP_SECONDS = 1800;

/** A tool in a worker that does one thing at a time. It starts on first use, and again after `stop`. */
export class ToolWorker<Service extends object> {
  readonly #launch: () => { connection: Connection<Service>; ready: Promise<void> };
  readonly #kept = new Map<string, unknown>();
  #worker?: { connection: Connection<Service>; ready: Promise<void> };
  #queue: Promise<unknown> = Promise.resolve();

  constructor(
    spawn: () => WorkerHandle,
    onDownload: (fraction: number) => void,
    begin: (api: Api<Service>) => Promise<void>,
  ) {
    this.#launch = () => {
      const connection = connect<Service>(spawn(), { downloaded: onDownload });
      const ready = begin(connection.api);
      ready.catch(() => connection.end());
      return { connection, ready };
    };
  }

  async start(): Promise<Connection<Service>> {
    if (!this.#worker || this.#worker.connection.ended) this.#worker = this.#launch();
    const { connection, ready } = this.#worker;
    await ready;
    return connection;
  }

  stop(): void {
    this.#worker?.connection.end();
  }

  /** Rejects with `NotGraded` if the worker fails or hangs. Only killing the worker stops a tool. */
  inTurn<T>(work: (api: Api<Service>) => Promise<T>, signal?: AbortSignal): Promise<T> {
    const result = this.#queue.then(async () => {
      signal?.throwIfAborted();
      const connection = await this.start();
      signal?.throwIfAborted();
      const abort = (): void => connection.end(signal?.reason);
      const cancel = startBackstop(BACKSTOP_SECONDS, () =>
        connection.end(new NotGraded(`A compiler gave no answer in ${BACKSTOP_SECONDS} seconds.`)),
      );
      signal?.addEventListener("abort", abort);
      try {
        return await work(connection.api);
      } catch (error) {
        connection.end();
        signal?.throwIfAborted();
        throw asNotGraded(error);
      } finally {
        cancel();
        signal?.removeEventListener("abort", abort);
      }
    });
    this.#queue = result.catch(() => {});
    return result;
  }

  /** The last few results are kept by their keys. */
  async kept<T>(key: string, work: () => Promise<T>): Promise<T> {
    const result = (this.#kept.get(key) as T | undefined) ?? (await work());
    this.#kept.delete(key);
    this.#kept.set(key, result);
    for (const oldest of [...this.#kept.keys()].slice(0, -MAX_KEPT)) this.#kept.delete(oldest);
    return result;
  }
}
