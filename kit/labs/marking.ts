// What the kinds of lab share as they are marked.

import type { Replayable } from "../../wasm/cocotb/replay.ts";
import type { TestReport } from "../../wasm/cocotb/report.ts";
import type { Python } from "../../wasm/python/python.ts";
import type { Sandbox } from "../../wasm/python/sandbox.ts";
import type { Level } from "../../wasm/recording.ts";
import type { Diagnostic } from "../../wasm/verilog/diagnostic.ts";
import type { VerilogTools } from "../../wasm/verilog/tools.ts";
import type { HlsTools } from "../hls/tools.ts";
import type { Answers } from "./answers.ts";
import type { Files, Lab } from "./lab.ts";
import type { CheckResult } from "./verdict.ts";

/** A run that a waveform can be drawn of. */
export interface Waves extends Replayable {
  top: string;
  /** By output: what it should be in the cycles where that is fixed, and the cycles where it is not. */
  expected?: Record<string, { values: [cycle: number, value: Level][]; wrong: number[] }>;
  /** Later columns only served to find the cause. */
  columns?: number;
}

export interface Marking {
  /** With only the checks that are this marker's. */
  lab: Lab;
  /** Without the file of answers. */
  files: Files;
  /** All of the lab's checks that ask for a number. */
  questions: Lab["checks"];
  answers: Answers;
  seed: string;
  signal?: AbortSignal;
  python: Python;
  tools: VerilogTools;
  hls: Pick<HlsTools, "compile">;
  newSandbox(kind: "python" | "cocotb"): Sandbox;
  /** Call this once for each check, in order. */
  record(result: CheckResult, waves?: Waves): void;
}

export interface Marked {
  output: string;
  diagnostics: Diagnostic[];
  /** Clock cycles that checks in Python drove. */
  cycles?: number;
}

const PICOSECONDS_A_CYCLE = 10_000;

/** At the 100 MHz that every lab's clock has. */
export const cyclesOf = ({ tests }: Pick<TestReport, "tests">): number =>
  Math.ceil((tests.at(-1)?.time ?? 0) / PICOSECONDS_A_CYCLE);
