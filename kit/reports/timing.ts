// Vivado's report_timing_summary.
import { type VivadoHeading, vivadoHeading } from "./heading.ts";
import { firstMatch, Missing, numberIn } from "./text.ts";

export interface Clock {
  name: string;
  period_ns: number;
}

interface TimingPath {
  source: string | null;
  destination: string | null;
  /** The clock at the path's end. */
  clock: string | null;
  requirement_ns: number | null;
  logic_ns: number | null;
  route_ns: number | null;
  logic_levels: number | null;
}

export interface Timing extends VivadoHeading {
  kind: "vivado_timing_summary";
  /** The worst setup slack. Null if no path is constrained. */
  wns_ns: number | null;
  /** False if setup, hold or pulse width fails. Otherwise null if setup was not checked. */
  timing_met: boolean | null;
  tns_ns: number | null;
  /** Those that fail setup. */
  failing_endpoints: number | null;
  whs_ns: number | null;
  wpws_ns: number | null;
  unconstrained_endpoints: number | null;
  clocks: Clock[];
  /** Of the worst path's clock, or of the only clock. */
  clock_period_ns: number | null;
  worst_path: TimingPath | null;
}

/** The lines under a heading such as `| Clock Summary`, without the rules. */
function section(lines: string[], title: string): string[] {
  const start = lines.indexOf(`| ${title}`);
  if (start < 0) return [];
  const end = lines.findIndex((line, at) => at > start && /^\| \w/.test(line));
  return lines.slice(start + 1, end < 0 ? undefined : end).filter((line) => /\w/.test(line));
}

/** By heading, because -setup and -hold each leave columns out. */
function readSummary(lines: string[]): Map<string, number | null> {
  const at = lines.findIndex((line) => /^W(N|H|PW)S ?\(ns\)/.test(line));
  const headings = lines[at]?.match(/\b[A-Z]{3,4}(?: ?\(ns\)| \w+ Endpoints)/g) ?? [];
  const cells = lines[at + 1]?.split(" ") ?? [];
  const readable = (cell: string) => numberIn(cell) !== null || /^(NA|n\/a|inf)$/i.test(cell);
  if (!headings.length || cells.length !== headings.length || !cells.every(readable)) {
    throw new Missing("Design Timing Summary");
  }
  return new Map(headings.map((name, i) => [name.replace(/ ?\(ns\)/, ""), numberIn(cells[i])]));
}

function readClocks(lines: string[]): Clock[] {
  return lines.flatMap((line) => {
    // The frequency after the period shows that the period is not cut short.
    const [, name, period] = /^(\S+) \{[^}]*\} (\S+) \S/.exec(line) ?? [];
    const period_ns = numberIn(period);
    return name && period_ns ? [{ name, period_ns }] : [];
  });
}

/** Paths are listed clock by clock, so the worst need not be first. It has the design's slack. */
function readWorstPath(lines: string[], wns: number): TimingPath | null {
  const setupSlack = /^Slack \(\w+\) ?: (\S+)ns \(required time - arrival time\)/;
  const start = lines.findIndex((line) => numberIn(setupSlack.exec(line)?.[1]) === wns);
  const end = lines.findIndex((line, at) => at > start && line.startsWith("Location "));
  if (start < 0 || end < 0) return null;
  const path = lines.slice(start, end);
  const clock = lines.slice(0, start).findLast((line) => line.startsWith("To Clock:"));
  const delay = path.find((line) => line.startsWith("Data Path Delay:")) ?? "";
  return {
    source: firstMatch(path, /^Source: (\S+)/) ?? null,
    destination: firstMatch(path, /^Destination: (\S+)/) ?? null,
    clock: clock?.split(" ")[2] ?? null,
    requirement_ns: numberIn(firstMatch(path, /^Requirement: (\S+)ns/)),
    logic_ns: numberIn(/logic ([\d.]+)ns/.exec(delay)?.[1]),
    route_ns: numberIn(/route ([\d.]+)ns/.exec(delay)?.[1]),
    logic_levels: numberIn(firstMatch(path, /^Logic Levels: (\d+)/)),
  };
}

export function readTiming(lines: string[]): Timing {
  const summaryLines = section(lines, "Design Timing Summary");
  const summary = readSummary(summaryLines);
  const value = (name: string) => summary.get(name) ?? null;
  const wns = value("WNS");
  // A slack can round to zero and still fail, so the failing endpoints count too.
  const failed =
    ["WNS", "WHS", "WPWS"].some((name) => (value(name) ?? 0) < 0) ||
    ["TNS", "THS", "TPWS"].some((name) => (value(`${name} Failing Endpoints`) ?? 0) > 0) ||
    summaryLines.includes("Timing constraints are not met.");
  const metUnlessFailed = wns === null ? null : true;
  const clocks = readClocks(section(lines, "Clock Summary"));
  const worst = wns === null ? null : readWorstPath(lines, wns);
  const clock = clocks.length === 1 ? clocks[0] : clocks.find(({ name }) => name === worst?.clock);
  return {
    kind: "vivado_timing_summary",
    ...vivadoHeading(lines),
    wns_ns: wns,
    timing_met: failed ? false : metUnlessFailed,
    tns_ns: wns === null ? null : value("TNS"),
    failing_endpoints: wns === null ? null : value("TNS Failing Endpoints"),
    whs_ns: value("WHS"),
    wpws_ns: value("WPWS"),
    unconstrained_endpoints: numberIn(
      firstMatch(lines, /^There \w+ (\d+) pins? that \w+ not constrained for maximum delay\./),
    ),
    clocks,
    clock_period_ns: clock?.period_ns ?? null,
    worst_path: worst,
  };
}
