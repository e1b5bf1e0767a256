// One core's grader. A hang or a crash costs its workers, and the next submission gets new ones.

import { compact, pick } from "es-toolkit";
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

interface Workers {
  python: Python;
  tools: VerilogTools;
  hls: HlsTools;
  grader: Grader;
  /** How many submissions they have been given. */
  uses: number;
}

export class Marker {
  readonly #platform: Platform;
  readonly #seconds: number;
  #workers?: Workers;

  constructor(platform: Platform, seconds = MAX_SECONDS_A_SUBMISSION) {
    this.#platform = platform;
    this.#seconds = seconds;
  }

  /** One attempt. It gives real marks, or rejects with `NotGraded` or the signal's reason. */
  async mark(job: Job, outer?: AbortSignal): Promise<Marks> {
    outer?.throwIfAborted();
    const overdue = new AbortController();
    const signal = AbortSignal.any(compact([overdue.signal, outer]));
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
    const { grader, python, tools, hls } = this.#workers ?? {};
    grader?.release();
    for (const each of [python, tools, hls]) each?.stop();
    this.#workers = undefined;
  }

  #ready(): Workers {
    if (this.#workers) {
      if (this.#workers.uses++ % SUBMISSIONS_A_PYTHON === 0) this.#workers.python.stop();
      return this.#workers;
    }
    const platform = this.#platform;
    const python = new Python(platform);
    const tools = new VerilogTools(platform);
    const hls = new HlsTools(platform);
    this.#workers = {
      python,
      tools,
      hls,
      grader: new Grader(platform, python, tools, hls),
      uses: 1,
    };
    return this.#workers;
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
    if (!isDesign) return { checks, output };
    const { verilog } = await verilogForLab(hls, lab, files, signal);
    const cost = verilog && (await tools.synthesize(verilog, signal)).cost;
    return { checks, output, area: cost && pick(cost, ["lut", "ff", "dsp", "bram36"]) };
  }
}
