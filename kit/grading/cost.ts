// The marks for a right design's cycles and area, in Verilog and HLS labs alike.

import { count, rounded } from "../../base/format.ts";
import type { DesignSource } from "../../wasm/yosys/slang.ts";
import type { Area, Cost, Synthesis } from "../../wasm/yosys/synthesis.ts";
import { shortestPeriodNs } from "../board/clocks.ts";
import { RESOURCES } from "../design/boards.ts";
import type { Lab } from "../lab/lab.ts";
import type { Marking } from "./marking.ts";
import { type FailureReport, reportOfError } from "./verdict.ts";

/** What each resource counts as, in LUTs. This is our convention, and the handouts state it. */
const WEIGHTS: Area = { lut: 1, ff: 0.5, dsp: 100, bram36: 300 };
const KINDS = Object.keys(RESOURCES) as (keyof Area)[];

export interface Costed {
  report: FailureReport | null;
  measured: string;
}

/** In LUT·µs, to the whole number that is shown and marked. */
export function areaTime(cost: Omit<Cost, "path">, cycles: number) {
  const area = KINDS.reduce((sum, kind) => sum + WEIGHTS[kind] * cost[kind], 0);
  const periodNs = shortestPeriodNs(cost.logic_ns);
  return { area, periodNs, product: Math.round((area * cycles * periodNs) / 1000) };
}

function overBudget(cost: Cost, budget: Lab["budget"]): string | undefined {
  const over = KINDS.flatMap((kind) => {
    const limit = budget[kind] ?? Infinity;
    return cost[kind] > limit
      ? `${count(cost[kind])} ${RESOURCES[kind]} against ${count(limit)}`
      : [];
  });
  return over.length
    ? `Yosys estimates that the design is over the budget: ${over.join(", ")}.`
    : undefined;
}

/** Judges one design. It is synthesized once, and only if a check gets that far. */
export class CostJudge {
  readonly #budget: Lab["budget"];
  readonly #synthesize: () => Promise<Synthesis>;
  #synthesis?: Promise<Synthesis>;

  constructor(
    { lab, tools, signal }: Pick<Marking, "lab" | "tools" | "signal">,
    source: DesignSource,
  ) {
    this.#budget = lab.budget;
    this.#synthesize = () => tools.synthesize(source, signal);
  }

  /** `causes` say what usually makes a design of this kind too slow, or too large. */
  async judge(
    check: Lab["checks"][number],
    cycles: number,
    causes: { slow?: string; large?: string },
  ): Promise<Costed> {
    let measured = `${count(cycles)} cycles`;
    const failed = (problem: string, cause?: string) => ({ report: { problem, cause }, measured });
    if (check.cycles && cycles > check.cycles)
      return failed(
        `The design is right, but takes ${count(cycles)} cycles, and may take ${count(check.cycles)}.`,
        causes.slow,
      );
    if (!check.within_budget && !check.area_time) return { report: null, measured };

    this.#synthesis ??= this.#synthesize();
    const { cost, diagnostics } = await this.#synthesis;
    if (!cost) {
      const report = reportOfError("The design's area could not be estimated.", diagnostics);
      return { report, measured };
    }
    const used = KINDS.map((kind) => `${count(cost[kind])} ${RESOURCES[kind]}`).join(", ");
    measured += `; estimated ${used}`;
    const over = check.within_budget && overBudget(cost, this.#budget);
    if (over) return failed(over, causes.large);
    if (!check.area_time) return { report: null, measured };

    const all = cycles + check.area_time.extra_cycles;
    const { area, periodNs, product } = areaTime(cost, all);
    measured = `estimated ${count(product)} LUT·µs: area ${count(area)} × ${count(all)} cycles × ${rounded(periodNs)} ns`;
    if (product <= check.area_time.limit) return { report: null, measured };
    return failed(
      `The design is right, but its area × time is an ${measured}. The limit is ${count(check.area_time.limit)}. ` +
        `Yosys estimates ${used}, and ${rounded(cost.logic_ns)} ns of logic.`,
      causes.slow,
    );
  }
}
