// The marks for a right design's cycles and area, in Verilog and HLS labs alike.

import { sumBy } from "es-toolkit";
import { count, rounded } from "../../base/format.ts";
import type { DesignSource } from "../../wasm/yosys/slang.ts";
import type { Area, Cost, Synthesis } from "../../wasm/yosys/synthesis.ts";
import { shortestPeriodNs } from "../board/clocks.ts";
import { RESOURCES } from "../design/boards.ts";
import type { Lab } from "../lab/lab.ts";
import type { CheckRun } from "./check-run.ts";
import { type CheckResult, type FailureReport, reportOfError } from "./verdict.ts";

/** What each resource counts as, in LUTs. This is our convention, and the handouts state it. */
const WEIGHTS: Area = { lut: 1, ff: 0.5, dsp: 100, bram36: 300 };
const KINDS = Object.keys(RESOURCES) as (keyof Area)[];

interface Costed extends Pick<CheckResult, "cycles" | "area_time"> {
  report: FailureReport | null;
  measured: string;
}

/** In LUT·µs, to the whole number that is shown and marked. */
export function areaTime(cost: Omit<Cost, "path">, cycles: number) {
  const area = sumBy(KINDS, (kind) => WEIGHTS[kind] * cost[kind]);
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
    { lab, tools, signal }: Pick<CheckRun, "lab" | "tools" | "signal">,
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
    const timed = { cycles, measured: `${count(cycles)} cycles` };
    if (check.cycles && cycles > check.cycles) {
      const problem = `The design is right, but takes ${count(cycles)} cycles, and may take ${count(check.cycles)}.`;
      return { ...timed, report: { problem, cause: causes.slow } };
    }
    if (!check.within_budget && !check.area_time) return { ...timed, report: null };

    this.#synthesis ??= this.#synthesize();
    const { cost, diagnostics } = await this.#synthesis;
    if (!cost) {
      const report = reportOfError("The design's area could not be estimated.", diagnostics);
      return { ...timed, report };
    }
    const used = KINDS.map((kind) => `${count(cost[kind])} ${RESOURCES[kind]}`).join(", ");
    const sized = { cycles, measured: `${timed.measured}; estimated ${used}` };
    const over = check.within_budget && overBudget(cost, this.#budget);
    if (over) return { ...sized, report: { problem: over, cause: causes.large } };
    if (!check.area_time) return { ...sized, report: null };

    const { limit, extra_cycles } = check.area_time;
    const allCycles = cycles + extra_cycles;
    const { area, periodNs, product } = areaTime(cost, allCycles);
    const measured = `estimated ${count(product)} LUT·µs: area ${count(area)} × ${count(allCycles)} cycles × ${rounded(periodNs)} ns`;
    const problem =
      `The design is right, but its area × time is an ${measured}. The limit is ${count(limit)}. ` +
      `Yosys estimates ${used}, and ${rounded(cost.logic_ns)} ns of logic.`;
    const report = product <= limit ? null : { problem, cause: causes.slow };
    return { area_time: product, measured, report };
  }
}
