import { type Connection, connect, type WorkerHandle } from "./connection.ts";

interface WorkerRecipe<Service> {
  spawn(): WorkerHandle;
  /** The functions that the worker may call back. */
  host: object;
  /** Makes a fresh worker ready. If this fails, the worker is ended. */
  begin(api: Connection<Service>["api"]): Promise<void>;
}

/** A worker that starts on first use, and again after it has ended. */
export class LazyWorker<Service extends object> {
  readonly #recipe: WorkerRecipe<Service>;
  #current?: { connection: Connection<Service>; ready: Promise<void> };

  constructor(recipe: WorkerRecipe<Service>) {
    this.#recipe = recipe;
  }

  async start(): Promise<Connection<Service>> {
    if (!this.#current || this.#current.connection.ended) this.#current = this.#launch();
    const { connection, ready } = this.#current;
    await ready;
    return connection;
  }

  stop(): void {
    this.#current?.connection.end();
  }

  #launch() {
    const { spawn, host, begin } = this.#recipe;
    const connection = connect<Service>(spawn(), host);
    const ready = begin(connection.api);
    ready.catch(() => connection.end());
    return { connection, ready };
  }
}
