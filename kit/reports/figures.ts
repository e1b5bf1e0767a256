// A report in words and rows, for the page and the command alike.

import { count } from "../../base/format.ts";
import { RESOURCE_KEYS } from "../design/boards.ts";
import type { Cosim } from "./cosim.ts";
import type { Report } from "./read.ts";
import type { Size } from "./resources.ts";
import type { Timing } from "./timing.ts";

export interface Figure {
  key: string;
  label: string;
  /** Null where the report leaves a main figure unknown. */
  value: number | string | boolean | null;
  unit?: string;
  /** How many of a resource the part has, if the report says. */
  available?: number;
}

export interface Verdict {
  /** Null if nothing was checked. */
  ok: boolean | null;
  text: string;
}

function row(key: string, label: string, value: Figure["value"], unit?: string): Figure {
  return { key, label, value, ...(unit && { unit }) };
}

/** Lesser figures get a row only when they are known. */
const known = (...rows: Figure[]) => rows.filter(({ value }) => value !== null);

const SIZE_LABELS = {
  lut: "LUTs",
  ff: "Flip-flops",
  bram36: "Block RAMs (36 Kb)",
  dsp: "DSP slices",
};

function sizeRows(size: Size): Figure[] {
  return [
    ...RESOURCE_KEYS.map((key) => {
      const available = size.available[key];
      return { ...row(key, SIZE_LABELS[key], size[key]), ...(available !== null && { available }) };
    }),
    ...known(row("uram", "UltraRAMs", size.uram || null)),
  ];
}

/** Slack converts to a frequency only for a path that has exactly one period. */
function fmaxOf({ wns_ns, clock_period_ns, worst_path }: Timing): number | null {
  if (wns_ns === null || !clock_period_ns || wns_ns >= clock_period_ns) return null;
  if (worst_path?.requirement_ns !== clock_period_ns) return null;
  return Number((1000 / (clock_period_ns - wns_ns)).toFixed(1));
}

function timingRows(timing: Timing): Figure[] {
  const path = timing.worst_path;
  return [
    row("timing_met", "Timing met", timing.timing_met),
    row("wns_ns", "Worst setup slack", timing.wns_ns, "ns"),
    ...known(
      row("tns_ns", "Total negative slack", timing.tns_ns || null, "ns"),
      row("failing_endpoints", "Endpoints that fail setup", timing.failing_endpoints || null),
      row("whs_ns", "Worst hold slack", timing.whs_ns, "ns"),
      row("wpws_ns", "Worst pulse-width slack", timing.wpws_ns, "ns"),
      row(
        "unconstrained_endpoints",
        "Unconstrained endpoints",
        timing.unconstrained_endpoints || null,
      ),
      row("clock", "Worst path's clock", path?.clock ?? null),
      row("clock_period_ns", "Clock period", timing.clock_period_ns, "ns"),
      row("fmax_mhz", "Fastest clock for the worst path", fmaxOf(timing), "MHz"),
      row("source", "Worst path starts at", path?.source ?? null),
      row("destination", "Worst path ends at", path?.destination ?? null),
      row("logic_ns", "Its delay in logic", path?.logic_ns ?? null, "ns"),
      row("route_ns", "Its delay in routing", path?.route_ns ?? null, "ns"),
      row("logic_levels", "Its levels of logic", path?.logic_levels ?? null),
    ),
  ];
}

function cycleRows(report: Extract<Report, { latency_max: unknown }>): Figure[] {
  return [
    ...("latency_min" in report
      ? [row("latency_min", "Shortest latency", report.latency_min, "cycles")]
      : []),
    row("latency_max", "Longest latency", report.latency_max, "cycles"),
    ...known(row("interval_max", "Longest interval between starts", report.interval_max, "cycles")),
  ];
}

/** The rows that a person wants to see, in order. */
export function figuresOf(report: Report): Figure[] {
  switch (report.kind) {
    case "vivado_utilization":
      return sizeRows(report);
    case "vivado_timing_summary":
      return timingRows(report);
    case "hls_csynth":
    case "hls_csynth_xml":
      return [
        ...sizeRows(report),
        ...cycleRows(report),
        row("estimated_clock_ns", "Estimated clock period", report.estimated_clock_ns, "ns"),
        ...known(row("clock_period_ns", "Target clock period", report.clock_period_ns, "ns")),
      ];
    case "hls_csynth_summary":
      return [
        ...sizeRows(report),
        ...cycleRows(report),
        ...known(row("slack_ns", "Estimated slack", report.slack_ns, "ns")),
      ];
    case "hls_cosim":
      return [
        row("passed", "Passed", report.passed),
        ...cycleRows(report),
        ...known(row("total_cycles", "Whole test", report.total_cycles, "cycles")),
      ];
  }
}

const AFTER = { synthesized: "after synthesis", placed: "after placing", routed: "after routing" };

const words = (...parts: (string | false | null)[]) => parts.filter(Boolean).join(" ");

/** One line, such as "Vivado 2020.1 utilization after placing, for 7z020clg484-1". */
export function describeReport(report: Report): string {
  if (report.kind === "hls_cosim") {
    return words("HLS co-simulation", report.rtl && `of the ${report.rtl}`);
  }
  const part = report.part ? `, for ${report.part}` : "";
  if (report.kind === "vivado_utilization" || report.kind === "vivado_timing_summary") {
    const subject =
      report.kind === "vivado_timing_summary"
        ? "timing summary"
        : words("utilization", report.partial && "of part of the design");
    return (
      words("Vivado", report.tool_version, subject, report.stage && AFTER[report.stage]) + part
    );
  }
  // Both Vivado HLS and Vitis HLS have a 2020.1, and the XML does not say which wrote it.
  const subject = report.kind === "hls_csynth_summary" ? "synthesis summary" : "synthesis report";
  return `${words("HLS", report.tool_version, subject)}${part}: these are HLS's estimates, made before logic synthesis`;
}

function timingFailure(timing: Timing): string {
  const slacks = [
    ["setup", timing.wns_ns],
    ["hold", timing.whs_ns],
    ["pulse width", timing.wpws_ns],
  ] as const;
  const misses = slacks.flatMap(([check, slack]) =>
    slack !== null && slack < 0 ? [`by ${-slack} ns (${check})`] : [],
  );
  return words("Timing is not met", misses.join(" and "));
}

function timingVerdict(timing: Timing): string {
  if (timing.timing_met === false) return timingFailure(timing);
  if (timing.timing_met === null) {
    if (timing.whs_ns !== null) return "Only hold was checked, so the clock's speed was not";
    return timing.clocks.length
      ? "No path is constrained by a clock, so timing was not checked"
      : "No clock is constrained, so timing was not checked. Add create_clock to the constraints";
  }
  const unchecked = timing.unconstrained_endpoints;
  return [
    `Timing is met, with ${timing.wns_ns} ns to spare`,
    timing.whs_ns === null && "Hold was not checked",
    unchecked && `Unconstrained endpoints (${count(unchecked)}) were not checked`,
    timing.stage && timing.stage !== "routed" && "Before routing, wire delays are estimates",
  ]
    .filter(Boolean)
    .join(". ");
}

function cosimVerdict({ passed }: Cosim): string {
  if (passed === null) return "Co-simulation was not run";
  return passed ? "Co-simulation passed" : "Co-simulation failed";
}

/** Only timing summaries and co-simulations pass or fail. The text has no final full stop. */
export function verdictOf(report: Report): Verdict | undefined {
  if (report.kind === "hls_cosim") return { ok: report.passed, text: cosimVerdict(report) };
  if (report.kind !== "vivado_timing_summary") return undefined;
  return { ok: report.timing_met, text: timingVerdict(report) };
}
