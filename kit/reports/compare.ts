// A report's figures beside pqlab's estimates and a lab's budget.

import { count } from "../../base/format.ts";
import type { Area, Cost } from "../../wasm/yosys/synthesis.ts";
import { type Figure, figuresOf } from "./figures.ts";
import type { Report } from "./read.ts";

interface Compared extends Figure {
  estimate?: number;
  budget?: number;
  isOverBudget?: boolean;
}

export interface Yardsticks {
  estimate?: Omit<Cost, "path">;
  budget?: Partial<Area>;
}

/** The harness's tops, and the block design's wrapper. */
const WHOLE_PROJECT = /^(pqlab_top|system_wrapper)$/;

/** A budget is for the design alone, so it cannot judge a report that also counts the shell. */
export const countsShell = (report: Report): boolean =>
  report.kind === "vivado_utilization" &&
  !report.partial &&
  WHOLE_PROJECT.test(report.design ?? "");

export const SHELL_NOTE =
  "This report also counts the shell, and the estimate and budget do not. design_utilization.rpt has the design alone.";

export function compare(report: Report, yardsticks: Yardsticks): Compared[] {
  const estimates: Partial<Record<string, number>> = yardsticks.estimate ?? {};
  const budgets: Partial<Record<string, number>> = yardsticks.budget ?? {};
  return figuresOf(report).map((figure) => {
    const limit = budgets[figure.key];
    const { value } = figure;
    const isJudged = limit !== undefined && typeof value === "number" && !countsShell(report);
    return {
      ...figure,
      estimate: estimates[figure.key],
      budget: limit,
      isOverBudget: isJudged ? value > limit : undefined,
    };
  });
}

function shown(value: Figure["value"] | undefined, unit?: string): string {
  if (value === undefined) return "";
  if (value === null) return "unknown";
  if (typeof value === "boolean") return value ? "yes" : "no";
  const text = typeof value === "number" ? count(value).replace("-", "−") : value;
  return unit ? `${text} ${unit}` : text;
}

/** A heading and rows, without the columns that are empty. */
export function tableOf(rows: readonly Compared[]): string[][] {
  const cells = rows.map(({ label, value, unit, estimate, budget, isOverBudget, available }) => [
    label,
    shown(value, unit),
    shown(estimate, unit),
    `${isOverBudget ? "✕ over " : ""}${shown(budget)}`,
    shown(available),
  ]);
  const table = [["Figure", "Report", "Yosys’s estimate", "Lab’s budget", "On the part"], ...cells];
  return table.map((row) => row.filter((_, at) => cells.some((other) => other[at])));
}
