import { toHex } from "../../wasm/hex.ts";
import type { Platform } from "../../wasm/platform.ts";
import type { Python } from "../../wasm/python/python.ts";
import { Sandbox } from "../../wasm/python/sandbox.ts";
import { InputError } from "../input.ts";
import type { Files, Lab } from "./lab.ts";
import { StudentCode } from "./student.ts";
import { type CheckResult, checkResult, type FailureReport, type Verdict } from "./verdict.ts";

export const MAX_SOURCE_CHARACTERS = 200_000;

export interface GradeOptions {
  /** Fresh unless it is given. */
  seed?: string;
  signal?: AbortSignal;
  onCheck?: (result: CheckResult) => void;
}

/** Grades in the page and in the command alike. Every grading has an interpreter of its own. */
export class Grader {
  readonly #platform: Platform;
  readonly #python: Python;
  #spare?: Sandbox;

  constructor(platform: Platform, python: Python) {
    this.#platform = platform;
    this.#python = python;
  }

  /** Starts both interpreters side by side, so that the next grading waits for neither. */
  async prepare(): Promise<void> {
    if (!this.#spare || this.#spare.ended) this.#spare = new Sandbox(this.#platform);
    await this.#python.start();
  }

  async grade(lab: Lab, files: Files, options: GradeOptions = {}): Promise<Verdict> {
    const { signal, seed = toHex(crypto.getRandomValues(new Uint8Array(4))) } = options;
    if (Object.values(files).join("").length > MAX_SOURCE_CHARACTERS) {
      throw new InputError(`the code is over the limit of ${MAX_SOURCE_CHARACTERS} characters`);
    }
    const student = new StudentCode(files, () => {
      signal?.throwIfAborted();
      const sandbox = this.#spare ?? new Sandbox(this.#platform);
      this.#spare = undefined;
      return sandbox;
    });
    const stop = (): void => student.end();
    signal?.addEventListener("abort", stop);
    try {
      await this.prepare();
      const checks: CheckResult[] = [];
      for (const check of lab.checks) {
        student.beginCheck();
        const report = await this.#python.call<FailureReport | null>(
          "pqlab_checks.run",
          [lab.checksSource, check.id, seed],
          { student: (name: string, calls: unknown[][]) => student.call(name, calls) },
        );
        signal?.throwIfAborted();
        const result = checkResult(check, report);
        checks.push(result);
        options.onCheck?.(result);
      }
      const total = (key: "points" | "max_points") => checks.reduce((sum, c) => sum + c[key], 0);
      const [score, max_score] = [total("points"), total("max_points")];
      return { lab: lab.id, seed, score, max_score, checks, output: student.output };
    } finally {
      signal?.removeEventListener("abort", stop);
      stop();
    }
  }

  /** Frees the interpreter that `prepare` keeps ready. */
  release(): void {
    this.#spare?.end();
    this.#spare = undefined;
  }
}
