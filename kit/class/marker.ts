// One core's grader. A hang or a crash costs its workers, and the next submission gets new ones.
import type { Platform } from "../../wasm/platform.ts";
import { Python } from "../../wasm/python/python.ts";
import type { Area } from "../../wasm/verilog/synthesis.ts";
import { VerilogTools } from "../../wasm/verilog/tools.ts";
import { HlsTools } from "../hls/tools.ts";
import { verilogForLab } from "../labs/design.ts";
import { Grader } from "../labs/grader.ts";
import type { Files, Lab } from "../labs/lab.ts";
import { type CheckResult, checkResult, type Verdict } from "../labs/verdict.ts";

export const MAX_SECONDS_A_SUBMISSION = 300;
/**
 * WASM memory never shrinks, so Python is replaced now and then. Yosys and clang stay: each of their
 * runs has a memory of its own, and loading them again would be the peak of a whole class.
 */
const SUBMISSIONS_A_PYTHON = 120;

export interface Job {
  lab: Lab;
  files: Files;
  seed: string;
  /** Whether to estimate the area of a design that earns marks. */
  withArea?: boolean;
  /** Yosys needs 300 MB more while it loads. This starts it before the rest, and not beside them. */
  sparesMemory?: boolean;
  /** Hears the checks so far, after each one. */
  onChecks?(done: readonly CheckResult[]): void;
}

export interface Marks extends Pick<Verdict, "checks" | "output"> {
  area?: Area;
  /** Why it ended early. The checks that were not reached have failed. */
  stopped?: string;
  /** It was our own code that failed, twice, so these marks mean nothing. */
  hasCrashed?: boolean;
}

export class Marker {
  readonly #platform: Platform;
  readonly #seconds: number;
  #bench?: { python: Python; tools: VerilogTools; hls: HlsTools; grader: Grader; uses: number };

  constructor(platform: Platform, seconds = MAX_SECONDS_A_SUBMISSION) {
    this.#platform = platform;
    this.#seconds = seconds;
  }

  async mark(job: Job, signal?: AbortSignal): Promise<Marks> {
    const first = await this.#attempt(job, signal);
    return first.hasCrashed ? this.#attempt(job, signal) : first;
  }

  stop(): void {
    const { grader, python, tools, hls } = this.#bench ?? {};
    grader?.release();
    for (const each of [python, tools, hls]) each?.stop();
    this.#bench = undefined;
  }

  #ready() {
    if (this.#bench) {
      if (this.#bench.uses++ % SUBMISSIONS_A_PYTHON === 0) this.#bench.python.stop();
      return this.#bench;
    }
    const platform = this.#platform;
    const [python, tools, hls] = [
      new Python(platform),
      new VerilogTools(platform),
      new HlsTools(platform),
    ];
    this.#bench = { python, tools, hls, grader: new Grader(platform, python, tools, hls), uses: 1 };
    return this.#bench;
  }

  async #attempt(job: Job, outer?: AbortSignal): Promise<Marks> {
    const { lab, files, seed, withArea, sparesMemory, onChecks } = job;
    outer?.throwIfAborted();
    const { grader, tools, hls } = this.#ready();
    const overdue = new AbortController();
    const signal = AbortSignal.any([overdue.signal, outer ?? []].flat());
    const stop = (): void => this.stop();
    signal.addEventListener("abort", stop);
    let timer: ReturnType<typeof setTimeout> | undefined;
    const done: CheckResult[] = [];
    try {
      if (sparesMemory && lab.language !== "python") await tools.start();
      await grader.prepare(lab.language);
      timer = setTimeout(() => overdue.abort(), 1000 * this.#seconds);
      const onCheck = (check: CheckResult): void => {
        done.push(check);
        onChecks?.(done);
      };
      const { checks, output, score } = await grader.grade(lab, files, { seed, signal, onCheck });
      clearTimeout(timer);
      const isDesign = withArea && score > 0 && ["verilog", "hls"].includes(lab.language);
      const { verilog } = isDesign ? await verilogForLab(hls, lab, files, signal) : {};
      const { cost } = verilog ? await tools.synthesize(verilog, signal) : {};
      const area = cost && { lut: cost.lut, ff: cost.ff, dsp: cost.dsp, bram36: cost.bram36 };
      return { checks, output, area };
    } catch (error) {
      this.stop();
      outer?.throwIfAborted();
      const hasCrashed = !overdue.signal.aborted;
      const problem = hasCrashed
        ? `The grader failed: ${(error as Error).message.trim().split("\n").at(-1)?.slice(0, 300)}`
        : `Time limit: the whole submission took over ${this.#seconds} seconds.`;
      const rest = lab.checks.slice(done.length).map((check) => checkResult(check, { problem }));
      return { checks: [...done, ...rest], output: "", stopped: problem, hasCrashed };
    } finally {
      clearTimeout(timer);
      signal.removeEventListener("abort", stop);
    }
  }
}
