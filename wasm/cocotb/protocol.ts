// What is asked of a worker that holds cocotb, and what it answers.
import { z } from "zod";
import type { Program } from "../netlist/program.ts";
import { withCutNotice } from "../python/limits.ts";
import type { RawTestRun } from "./host.ts";
import type { Frame } from "./stimulus.ts";

export const COCOTB_ASSET = "python/cocotb.zip";

export interface TestRequest {
  /** A compiled netlist, or the bytes of a Verilated model. */
  model: Program | Uint8Array<ArrayBuffer>;
  top: string;
  /** Whole numbers in decimal, by their paths. The top's are also given as plusargs. */
  parameters: Record<string, string>;
  /** The Python modules that hold tests. */
  modules: string[];
  /** Run only this test. */
  only?: string;
  /** For Python's `random` and for the design's power-up state. */
  seed: number;
  /** Moments of simulated time in one test. A clock cycle has two. */
  stepsPerTest: number;
  /** Hide all but the ports. */
  portsOnly?: boolean;
  /** Keep cocotb's own log out of the output. */
  quiet?: boolean;
}

const text = z.string().max(20_000);
const problem = { message: text, file: text.optional(), line: z.int().positive().optional() };

const testReport = z.object({
  tests: z
    .array(
      z.object({
        ...problem,
        name: text,
        outcome: z.enum(["passed", "failed", "skipped"]),
        /** When it ended, in picoseconds. */
        time: z.number(),
        /** It failed by an error in Python, and not by an assertion, a timeout or the design. */
        isError: z.boolean(),
      }),
    )
    .max(10_000),
  /** Why no test could run. */
  failure: z.object(problem).nullable(),
  /** What a lab's checks noted. */
  notes: z.record(z.string(), z.unknown()),
});

export type TestResult = z.infer<typeof testReport>["tests"][number];

export interface TestRun extends z.infer<typeof testReport> {
  /** cocotb's log, Python's prints and the design's, in order. */
  output: string;
  frames: Frame[];
}

export function readTestRun({ report, output, frames }: RawTestRun): TestRun {
  return { ...testReport.parse(JSON.parse(report)), output: withCutNotice(output), frames };
}
