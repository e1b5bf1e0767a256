import { LIMITS, withCutNotice } from "../../wasm/python/limits.ts";
import type { Sandbox } from "../../wasm/python/sandbox.ts";
import type { Files } from "./lab.ts";
import type { Failure } from "./verdict.ts";

interface Reply {
  returned: string;
  failure: Failure | null;
  /** The failure came from running the file, before any call. */
  atLoad?: boolean;
}

/** A student's files for the length of one grading, in a sandbox that is replaced if it dies. */
export class StudentCode {
  readonly #files: Files;
  readonly #newSandbox: () => Sandbox;
  /** Kept, so that a file that hangs as it loads is waited for only once. */
  readonly #loadFailures = new Map<string, Failure>();
  readonly #loaded = new Set<string>();
  #sandbox?: Sandbox;
  #printed = "";
  #secondsLeft = 0;

  constructor(files: Files, newSandbox: () => Sandbox) {
    this.#files = files;
    this.#newSandbox = newSandbox;
  }

  get output(): string {
    return withCutNotice(this.#printed);
  }

  beginCheck(): void {
    this.#secondsLeft = LIMITS.secondsPerCheck;
  }

  async call(name: string, calls: unknown[][]): Promise<Reply> {
    if (!this.#loadFailures.has(name) && (this.#sandbox?.ended || !this.#loaded.has(name))) {
      const { failure } = await this.#send(name, []);
      if (failure) this.#loadFailures.set(name, failure);
      this.#loaded.add(name);
    }
    const failure = this.#loadFailures.get(name);
    if (failure) return { returned: "[]", failure, atLoad: true };
    if (this.#secondsLeft <= 0) return { returned: "[]", failure: { kind: "slow", detail: "" } };
    return this.#send(name, calls);
  }

  end(): void {
    this.#sandbox?.end();
  }

  async #send(name: string, calls: unknown[][]): Promise<Reply> {
    if (!this.#sandbox || this.#sandbox.ended) {
      this.#loaded.clear();
      this.#sandbox = this.#newSandbox();
      await this.#sandbox.seal(this.#files);
    }
    const started = performance.now();
    const { output, ...reply } = await this.#sandbox.call(name, calls);
    this.#secondsLeft -= (performance.now() - started) / 1000;
    this.#printed = (this.#printed + output).slice(0, LIMITS.outputCharacters + 1);
    return reply;
  }
}
