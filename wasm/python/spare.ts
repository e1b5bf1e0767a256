import type { Platform } from "../platform.ts";
import { Sandbox } from "./sandbox.ts";

/** A sandbox serves one run, and takes a while to start. This keeps the next one ready. */
export class SpareSandbox {
  readonly #make: () => Sandbox;
  #spare?: Sandbox;

  constructor(platform: Platform, options?: { withCocotb: boolean }) {
    this.#make = () => new Sandbox(platform, options);
  }

  prepare(): Sandbox {
    if (!this.#spare || this.#spare.ended) this.#spare = this.#make();
    return this.#spare;
  }

  take(): Sandbox {
    const sandbox = this.prepare();
    this.#spare = undefined;
    return sandbox;
  }

  release(): void {
    this.#spare?.end();
    this.#spare = undefined;
  }
}
