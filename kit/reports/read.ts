// Vivado and HLS reports, known by their contents.

import { InputError } from "../../base/errors.ts";
import { excerpt } from "../../base/text.ts";
import { type Cosim, readCosim } from "./cosim.ts";
import { type Csynth, type CsynthSummary, readCsynth, readCsynthSummary } from "./csynth.ts";
import { type CsynthXml, readCsynthXml } from "./csynth-xml.ts";
import { field, linesOf, Missing } from "./text.ts";
import { readTiming, type Timing } from "./timing.ts";
import { readUtilization, type Utilization } from "./utilization.ts";

export type Report = Utilization | Timing | Csynth | CsynthXml | CsynthSummary | Cosim;

/** A timing summary of a design with many clocks takes a few megabytes. */
export const MAX_REPORT_MEGABYTES = 20;

const EXPECTED =
  "pqlab reads Vivado's utilization and timing summary reports, and HLS's synthesis (csynth) " +
  "and co-simulation (cosim) reports";

interface Format {
  title: string;
  /** Matches a line that only this kind of report has. */
  sign: RegExp;
  read: (lines: string[]) => Report;
}

const FORMATS: Format[] = [
  {
    title: "a Vivado utilization report",
    sign: /^(Utilization Design Information$|\| Command ?: report_utilization\b)/,
    read: readUtilization,
  },
  {
    title: "a Vivado timing summary",
    sign: /^(Timing Summary Report$|\| Design Timing Summary$|\| Command ?: report_timing_summary\b)/,
    read: readTiming,
  },
  {
    title: "an HLS synthesis report",
    sign: /^== (Vivado|Vitis) HLS Report for '/,
    read: readCsynth,
  },
  {
    title: "a Vitis HLS synthesis summary",
    sign: /^== Synthesis Summary Report of '/,
    read: readCsynthSummary,
  },
  {
    title: "an HLS synthesis report in XML",
    sign: /^(<\?xml[^>]*> ?)?(<profile> ?)?<ReportVersion>/,
    read: (lines) => readCsynthXml(lines.join("\n")),
  },
  {
    title: "an HLS co-simulation report",
    sign: /^\+ RTL \+ Status \+/,
    read: readCosim,
  },
];

/** A log can quote reports from several steps, and nothing says which one is meant. */
const LOG = /^(# Vivado v|\*\*\* Running vivado|\*{6} (Vivado|Vitis|v\+\+|vitis-run))/;

/** Files that lie beside the reports, and are easily picked in their place. */
const OTHERS: [RegExp, string][] = [
  [/^Implementation tool ?:|<AreaReport>/, "HLS's export report"],
  [/^(INFO|WARNING|ERROR): \[/, "a log"],
  [/^Release \d+\.\d+ .{0,20}(xst|Map|par|Trace)\b/, "a report from Xilinx ISE"],
  [/^Number of cells:|^Yosys \d/, "output from Yosys"],
  [/^Design Route Status/, "Vivado's route status"],
  [/^Quartus .{0,20}Version/, "a report from Quartus"],
  [/<RptDoc /, "a Vivado report in XML: write it again without -format xml"],
  [/^<\?xml|^<profile>/, "XML of another kind"],
];

function guessOther(lines: string[]): string | undefined {
  const command = field(lines, "Command")?.split(" ")[0];
  if (command) return `the output of Vivado's ${excerpt(command, 40)}`;
  return OTHERS.find(([sign]) => lines.some((line) => sign.test(line)))?.[1];
}

/** Vivado's -append puts several reports in a file. Their figures must not be mixed. */
function firstReport(lines: string[]): string[] {
  const isStart = (line: string) => line.startsWith("| Tool Version");
  const first = lines.findIndex(isStart);
  const second = lines.findIndex((line, at) => at > first && isStart(line));
  return second < 0 ? lines : lines.slice(0, second);
}

/** `name` is what messages call the file. */
export function readReport(text: string, name: string): Report {
  const refuse = (reason: string) => new InputError(`${name} ${reason}. ${EXPECTED}`);
  if (text.length > MAX_REPORT_MEGABYTES * 2 ** 20) {
    throw refuse(`is larger than the limit of ${MAX_REPORT_MEGABYTES} MB`);
  }
  if (text.includes("\0")) throw refuse("is not a text file");
  const lines = firstReport(linesOf(text));
  if (!lines.length) throw refuse("is empty");
  if (lines.some((line) => LOG.test(line))) throw refuse("seems to be a log");

  const format = FORMATS.find(({ sign }) => lines.some((line) => sign.test(line)));
  if (!format) {
    const other = guessOther(lines);
    throw refuse(other ? `seems to be ${other}` : "is not a known report");
  }
  try {
    return format.read(lines);
  } catch (error) {
    if (!(error instanceof Missing)) throw error;
    throw new InputError(
      `${name} seems to be ${format.title}, but has no ${error.message}: it may be cut short or edited`,
    );
  }
}
