// One core's grader. A hang or a crash costs its workers, and the next submission gets new ones.

import { asNotGraded, NotGraded } from "../../../base/errors.ts";
import type { Files } from "../../../base/files.ts";
import { startBackstop } from "../../../base/workers/backstop.ts";
import { HlsTools } from "../../../hls/tools.ts";
import type { Platform } from "../../../wasm/platform.ts";
import { Python } from "../../../wasm/python/python.ts";
import type { Area } from "../../../wasm/yosys/synthesis.ts";
import { VerilogTools } from "../../../wasm/yosys/tools.ts";
import { verilogForLab } from "../../design/compile.ts";
import { Grader } from "../../grading/grader.ts";
import type { Verdict } from "../../grading/verdict.ts";
import type { Lab } from "../../lab/lab.ts";

/** A backstop, which ends an attempt as not graded. Work is limited by counting it. */
export const MAX_SECONDS_A_SUBMISSION = 1800;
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
  /** For a small container: the tools start one after another, and clang does not stay. */
  sparesMemory?: boolean;
}

export interface Marks extends Pick<Verdict, "checks" | "output"> {
  area?: Area;
}

export class Marker {
  readonly #platform: Platform;
  readonly #seconds: number;
  #bench?: { python: Python; tools: VerilogTools; hls: HlsTools; grader: Grader; uses: number };

  constructor(platform: Platform, seconds = MAX_SECONDS_A_SUBMISSION) {
    this.#platform = platform;
    this.#seconds = seconds;
  }

  /** One attempt. It gives real marks, or rejects with `NotGraded` or the signal's reason. */
  async mark(job: Job, outer?: AbortSignal): Promise<Marks> {
    outer?.throwIfAborted();
    const overdue = new AbortController();
    const signal = AbortSignal.any([overdue.signal, outer ?? []].flat());
    const stop = (): void => this.stop();
    signal.addEventListener("abort", stop);
    const cancel = startBackstop(this.#seconds, () => overdue.abort());
    try {
      return await this.#marksOf(job, signal);
    } catch (error) {
      this.stop();
      outer?.throwIfAborted();
      if (!overdue.signal.aborted) throw asNotGraded(error);
      throw new NotGraded(`Grading had not finished after ${this.#seconds} seconds.`);
    } finally {
      cancel();
      signal.removeEventListener("abort", stop);
    }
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

  async #marksOf(job: Job, signal: AbortSignal): Promise<Marks> {
    const { lab, files, seed, withArea, sparesMemory } = job;
    const { grader, tools, hls } = this.#ready();
    const { checks, output, score } = await grader.grade(lab, files, {
      seed,
      signal,
      sparesMemory,
    });
    const isDesign = withArea && score > 0 && ["verilog", "hls"].includes(lab.language);
    const { verilog } = isDesign ? await verilogForLab(hls, lab, files, signal) : {};
    const { cost } = verilog ? await tools.synthesize(verilog, signal) : {};
    const area = cost && { lut: cost.lut, ff: cost.ff, dsp: cost.dsp, bram36: cost.bram36 };
    return { checks, output, area };
  }
}
