import type { Files } from "../../base/files.ts";
import type { Sandbox, SandboxFailure, SandboxReply } from "../../wasm/python/sandbox.ts";
import { LIMITS, withCutNotice } from "../../wasm/python-limits.ts";

interface Reply extends Pick<SandboxReply, "returned" | "failure" | "failedCall"> {
  /** The failure came from running the file, before any call. */
  atLoad?: boolean;
}

/** A student's files for the length of one grading, in a sandbox that is replaced if it dies. */
export class StudentCode {
  readonly #files: Files;
  readonly #newSandbox: () => Sandbox;
  /** Kept, so that a file that hangs as it loads is waited for only once. */
  readonly #loadFailures = new Map<string, SandboxFailure>();
  readonly #loaded = new Set<string>();
  #sandbox?: Sandbox;
  #printed = "";
  #stepsLeft = 0;

  constructor(files: Files, newSandbox: () => Sandbox) {
    this.#files = files;
    this.#newSandbox = newSandbox;
  }

  get output(): string {
    return withCutNotice(this.#printed);
  }

  beginCheck(): void {
    this.#stepsLeft = LIMITS.stepsPerCheck;
  }

  async call(name: string, calls: unknown[][]): Promise<Reply> {
    if (!this.#loadFailures.has(name) && (this.#sandbox?.ended || !this.#loaded.has(name))) {
      const { failure } = await this.#send(name, []);
      if (failure) this.#loadFailures.set(name, failure);
      this.#loaded.add(name);
    }
    const failure = this.#loadFailures.get(name);
    if (failure) return { returned: "[]", failure, atLoad: true };
    const { steps, ...reply } = await this.#send(name, calls, this.#stepsLeft);
    this.#stepsLeft -= steps;
    return reply;
  }

  async #send(name: string, calls: unknown[][], steps?: number) {
    if (!this.#sandbox || this.#sandbox.ended) {
      this.#loaded.clear();
      this.#sandbox = this.#newSandbox();
      await this.#sandbox.seal(this.#files);
    }
    const { output, ...reply } = await this.#sandbox.call(name, calls, steps);
    this.#printed = (this.#printed + output).slice(0, LIMITS.outputCharacters + 1);
    return reply;
  }
}
