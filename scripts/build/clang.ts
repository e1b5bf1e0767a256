import { once } from "node:events";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import type { Tree } from "@yowasp/clang";
import { SetupError } from "../setup/steps.mjs";

export interface ClangRequest {
  args: string[];
  files: Tree;
  output: string;
}
export type ClangReply = { result: Uint8Array } | { log: string };
export type Clang = (request: ClangRequest) => Promise<Uint8Array>;

/** Each clang takes about 1 GB. */
const MAX_WORKERS = 4;

/** Warm clang workers, one a core, started on demand. */
export class ClangPool implements AsyncDisposable {
  readonly #workers: Worker[] = [];
  readonly #idle: Worker[] = [];
  readonly #waiting: ((worker: Worker) => void)[] = [];

  /** Lends a compiler to `work`, once one is free. */
  async use<T>(work: (clang: Clang) => Promise<T>): Promise<T> {
    const worker = await this.#acquire();
    try {
      return await work(async (request) => {
        worker.postMessage(request);
        const [reply] = (await once(worker, "message")) as [ClangReply];
        if ("log" in reply) throw new SetupError(`clang failed\n${reply.log.slice(0, 4000)}`);
        return reply.result;
      });
    } finally {
      const next = this.#waiting.shift();
      if (next) next(worker);
      else this.#idle.push(worker);
    }
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.all(this.#workers.map((worker) => worker.terminate()));
  }

  #acquire(): Worker | Promise<Worker> {
    const idle = this.#idle.pop();
    if (idle) return idle;
    if (this.#workers.length >= Math.min(availableParallelism(), MAX_WORKERS)) {
      return new Promise((resolve) => this.#waiting.push(resolve));
    }
    const worker = new Worker(new URL("./clang-worker.ts", import.meta.url));
    this.#workers.push(worker);
    return worker;
  }
}
