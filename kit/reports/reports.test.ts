import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { InputError } from "../../base/errors.ts";
import { describeReport, figuresOf, verdictOf } from "./figures.ts";
import { MAX_REPORT_MEGABYTES, readReport } from "./read.ts";

const read = (text: string) => readReport(text, "a.rpt");
const figures = (text: string) =>
  Object.fromEntries(figuresOf(read(text)).map(({ key, value }) => [key, value]));

/** Each argument is a group of rows, with a rule above and below. */
function table(...groups: string[][]): string {
  const rule = "+--------+------+\n";
  return `${rule}${groups.map((rows) => rows.map((row) => `| ${row} |\n`).join("") + rule).join("")}\n`;
}

const vivado = (command: string, state = "Fully Placed") => `-----------
| Tool Version : Vivado v.2021.2 (lin64) Build 1 Mon Jan 3 2022
| Command      : ${command} -file out.rpt
| Design       : butterfly
| Device       : xc7s25csga225-1
| Design State : ${state}
-----------

`;

const SITES = ["Site Type | Used | Fixed | Prohibited | Available | Util%"];
const UTILIZATION = [
  vivado("report_utilization"),
  "Utilization Design Information\n\n",
  table(SITES, [
    "Slice LUTs* | 412 | 0 | 0 | 14600 | 2.82",
    "  LUT as Logic | 400 | 0 | 0 | 14600 | 2.74",
    "Slice Registers | 233 | 0 | 0 | 29200 | 0.80",
  ]),
  table(SITES, ["Slice | 150 | 0 | 0 | 3650 | 4.11", "Slice Registers | 230 | 0 | 0 | 1 | 0"]),
  table(SITES, ["Block RAM Tile | 2.5 | 0 | 0 | 45 | 5.56", "  RAMB18 | 3 | 0 | 0 | 90 | 3.33"]),
  table(SITES, ["DSPs | 13 | 0 | 0 | 80 | 16.25", "  DSP48E1 only | 13 | | | |"]),
].join("");

const HIERARCHY =
  vivado("report_utilization -hierarchical") +
  table(
    ["Instance | Module | Total LUTs | Logic LUTs | FFs | RAMB36 | RAMB18 | DSP48 Blocks"],
    [
      "butterfly | (top) | 412(2.82%) | 400(2.74%) | 233(0.80%) | 1(2.22%) | 3(3.33%) | 13(16.25%)",
      "  (butterfly) | (top) | 12 | 12 | 3 | 0 | 0 | 0",
    ],
  );

const SIZE = { lut: 412, ff: 233, bram36: 2.5, dsp: 13 };

const heading = (title: string) => `\n--------\n| ${title}\n| -----\n--------\n\n`;
const checks = (worst: string, total: string) =>
  `${worst}(ns)  ${total}(ns)  ${total} Failing Endpoints  ${total} Total Endpoints`;
const path = (
  clock: string,
  slack: string,
  period: string,
  order = "required time - arrival time",
) => `
From Clock:  ${clock}
  To Clock:  ${clock}
Slack (MET) :    ${slack}ns  (${order})
  Source:        ${clock}_a_reg/C
  Destination:   ${clock}_b_reg/D
  Requirement:   ${period}ns  (${clock} rise@${period}ns - ${clock} rise@0.000ns)
  Data Path Delay:  3.500ns  (logic 1.250ns (35.7%)  route 2.250ns (64.3%))
  Logic Levels:     4  (LUT6=4)
    Location    Delay type
`;

function timing({
  setup = "1.000 0.000 0 90",
  hold = "0.050 0.000 0 90",
  pulse = "2.000 0.000 0 40",
  clocks = "slow {0.000 10.000} 20.000 50.000\n  fast {0.000 2.500} 5.000 200.000",
}) {
  const columns = [
    setup && checks("WNS", "TNS"),
    hold && checks("WHS", "THS"),
    checks("WPWS", "TPWS"),
  ];
  return [
    vivado("report_timing_summary", "Physopt postRoute"),
    heading("Design Timing Summary"),
    `  ${columns.join("  ")}\n  -------  -------\n  ${setup}  ${hold}  ${pulse}\n`,
    heading("Clock Summary"),
    `Clock  Waveform(ns)  Period(ns)  Frequency(MHz)\n-----  -----\n${clocks}\n`,
    heading("Timing Details"),
    path("slow", "9.000", "20.000"),
    path("slow", "1.000", "0.000", "arrival time - required time"),
    path("fast", "1.000", "5.000"),
  ].join("");
}

const hls = (title: string) => `==========
== ${title} 'ntt'
==========
* Version:        2023.1.1 (Build 1 on Jun 15 2023)
* Target device:  xc7s25-csga225-1
`;

function csynth({
  clocks = ["ap_clk | 8.00 ns | 5.125 ns | 2.16 ns"],
  latency = [
    "Latency (cycles) | Latency (absolute) | Interval | Pipeline",
    "min | max | min | max | min | max | Type",
    "900 | 1100 | 7.200 us | 8.800 us | 901 | 1101 | no",
  ],
  resources = "BRAM_18K | DSP | FF | LUT",
}) {
  return [
    hls("Vitis HLS Report for"),
    "+ Timing:\n  * Summary:\n",
    table(["Clock | Target | Estimated | Uncertainty"], clocks),
    "+ Latency:\n  * Summary:\n",
    latency.length ? table(latency.slice(0, 2), latency.slice(2)) : "N/A\n",
    "  + Detail:\n  N/A\n",
    table(["Latency", "min | max"], ["7 | 7"]),
    "== Utilization Estimates\n* Summary:\n",
    table(
      [`Name | ${resources}`],
      ["DSP | - | 1 | - | -"],
      ["Total | 5 | 13 | 233 | 412"],
      ["Available SLR | 1 | 1 | 1 | 1"],
      ["Available | 90 | 80 | 29200 | 14600"],
      ["Utilization (%) | 5 | 16 | ~0 | 2"],
    ),
    "+ Detail:\n",
    table([`Name | ${resources}`], ["Total | 1 | 1 | 1 | 1"]),
  ].join("");
}

const SUMMARY =
  hls("Synthesis Summary Report of") +
  table(
    [
      "Modules | Issue | | Latency | Latency | Iteration | | | | |",
      "& Loops | Type | Slack | (cycles) | (ns) | Latency | Interval | BRAM | DSP | FF | LUT",
    ],
    [
      "+ ntt* | Timing | -0.25 | 1100 | 8.800e+03 | - | 1101 | 5 (5%) | - | 233 (~0%) | 412 (2%)",
      " o stages | - | 5.84 | 1098 | 8.784e+03 | 157 | - | - | - | - | -",
    ],
  );

const XML = `<?xml version="1.0"?>
<profile>
<ReportVersion><Version>2016.4</Version></ReportVersion>
<UserAssignments><unit>ns</unit><Part>xc7a35tcpg236-1</Part><TopModelName>ntt</TopModelName>
<TargetClockPeriod>8.00</TargetClockPeriod></UserAssignments>
<PerformanceEstimates>
<SummaryOfTimingAnalysis><unit>ns</unit><EstimatedClockPeriod>5.12</EstimatedClockPeriod>
</SummaryOfTimingAnalysis>
<SummaryOfOverallLatency><Best-caseLatency>900</Best-caseLatency>
<Worst-caseLatency>undef</Worst-caseLatency></SummaryOfOverallLatency>
</PerformanceEstimates>
<AreaEstimates>
<AvailableResources><LUT>20800</LUT><BRAM_18K>100</BRAM_18K></AvailableResources>
<Resources><LUT>412</LUT><DSP48E>13</DSP48E><FF>233</FF><BRAM_18K>5</BRAM_18K></Resources>
</AreaEstimates>
<Module><AreaEstimates><Resources><LUT>1</LUT></Resources></AreaEstimates></Module>
</profile>
`;

const NOT_RUN = "NA | NA | NA | NA | NA | NA | NA | NA";
const PASS = "Pass | 900 | 950 | 1100 | 901 | 951 | 1101 | 2851";
const cosim = (vhdl: string, verilog: string) => `Solution : solution1.
+-----+-----+
|     |          | Latency(Clock Cycles) | Interval(Clock Cycles) | Total Execution Time |
+ RTL +  Status  +-----------------------+------------------------+    (Clock Cycles)    +
|     |          | min | avg | max | min | avg | max |  |
${table([`VHDL | ${vhdl}`, `Verilog | ${verilog}`])}`;

describe("utilization", () => {
  test("takes each resource's first row, and halves of block RAM", () => {
    expect(read(UTILIZATION)).toMatchObject({
      kind: "vivado_utilization",
      ...SIZE,
      design: "butterfly",
      available: { lut: 14600, ff: 29200, bram36: 45, dsp: 80 },
    });
    expect(figuresOf(read(UTILIZATION))[0]).toMatchObject({ key: "lut", available: 14600 });
    expect(describeReport(read(UTILIZATION))).toBe(
      "Vivado 2021.2 utilization after placing, for xc7s25csga225-1",
    );
    expect(verdictOf(read(UTILIZATION))).toBeUndefined();
  });

  test.each([
    ["UltraScale", UTILIZATION.replaceAll("Slice ", "CLB ")],
    [
      "Versal",
      UTILIZATION.replace("Slice LUTs", "CLB LUTs")
        .replace("Slice Registers", "Registers")
        .replace("DSPs", "DSP Slices"),
    ],
    [
      "no Prohibited column",
      UTILIZATION.replaceAll("Fixed | Prohibited", "Loced")
        .replace(/0 \| 0 \|/g, "0 |")
        .replace("| | | |", "| | |"),
    ],
    ["-hierarchical", HIERARCHY],
    ["-append", UTILIZATION + HIERARCHY.replace("412", "999") + timing({})],
  ])("%s", (_, text) => expect(figures(text)).toEqual(SIZE));

  test("says when only some cells are counted", () => {
    const text = UTILIZATION.replace("-file", "-cells [get_cells core] -file");
    expect(describeReport(read(text))).toContain("of part of the design");
  });

  test.each([
    ["Optimized", "synthesized"],
    ["Physopt postPlace", "placed"],
    ["Partially Routed", "placed"],
    ["Fully Routed", "routed"],
  ])("%s is %s", (state, stage) => {
    expect(read(UTILIZATION.replace("Fully Placed", state))).toMatchObject({ stage });
  });
});

describe("timing", () => {
  test("finds the worst setup path among several clocks", () => {
    expect(figures(timing({}))).toMatchObject({
      timing_met: true,
      wns_ns: 1,
      clock_period_ns: 5,
      fmax_mhz: 250,
      source: "fast_a_reg/C",
      logic_ns: 1.25,
      route_ns: 2.25,
    });
  });

  test("gives no frequency for a path of half a period", () => {
    const text = timing({}).replace("Requirement:   5.000", "Requirement: 2.500");
    expect(figures(text)).not.toHaveProperty("fmax_mhz");
  });

  const NA = "NA NA NA NA";
  test.each([
    [{}, true, "Timing is met, with 1 ns to spare"],
    [{ setup: "0.000 0.000 0 90" }, true, "with 0 ns to spare"],
    [{ hold: "" }, true, "Hold was not checked"],
    [{ setup: "-0.400 -3.000 9 90" }, false, "Timing is not met by 0.4 ns (setup)"],
    [{ setup: "-0.000 -0.000 1 90" }, false, "Timing is not met"],
    [{ hold: "-0.020 -0.020 1 90" }, false, "by 0.02 ns (hold)"],
    [{ setup: NA, hold: NA, pulse: "-0.1 -0.1 1 4" }, false, "by 0.1 ns (pulse width)"],
    [{ setup: NA, hold: NA, pulse: NA, clocks: "" }, null, "No clock is constrained"],
    [{ setup: "inf 0.000 0 90", hold: "inf 0.000 0 90", clocks: "" }, null, "No clock"],
    [{ setup: NA, hold: NA }, null, "No path is constrained"],
    [{ setup: "" }, null, "Only hold was checked"],
  ])("%j", (options, ok, text) => {
    const report = read(timing(options));
    expect(report).toMatchObject({ timing_met: ok, ...(ok === null && { wns_ns: null }) });
    expect(verdictOf(report)).toEqual({ ok, text: expect.stringContaining(text) });
  });

  test("qualifies a pass", () => {
    const text = `${timing({}).replace("Physopt postRoute", "Synthesized")}
      There are 7 pins that are not constrained for maximum delay. (HIGH)`;
    expect(verdictOf(read(text))?.text).toMatch(/endpoints \(7\) were not checked. Before routing/);
  });

  test("needs no heading", () => {
    const text = timing({}).slice(timing({}).indexOf("| Design Timing"));
    expect(read(text)).toMatchObject({ wns_ns: 1, tool_version: null, part: null });
    expect(describeReport(read(text))).toBe("Vivado timing summary");
  });
});

describe("HLS synthesis", () => {
  test("takes the summaries, not the details", () => {
    expect(read(csynth({}))).toMatchObject({
      kind: "hls_csynth",
      tool_version: "2023.1.1",
      part: "xc7s25-csga225-1",
      design: "ntt",
      ...SIZE,
      available: { bram36: 45 },
      latency_min: 900,
      latency_max: 1100,
      interval_max: 1101,
      estimated_clock_ns: 5.125,
    });
    expect(describeReport(read(csynth({})))).toContain("HLS's estimates");
  });

  const old = ["Latency | Interval | Pipeline", "min | max | min | max | Type"];
  test.each([
    [{ resources: "BRAM_18K | DSP48E | FF | LUT" }, SIZE],
    [{ resources: "BRAM | DSP | LUT | FF" }, { bram36: 2.5, lut: 233 }],
    [{ latency: [...old, "? | ? | ? | ? | none"] }, { latency_min: null, latency_max: null }],
    [{ latency: [...old, "3 | 1.2e+10 | 4 | 5 | none"] }, { latency_max: 12e9, interval_max: 5 }],
    [{ latency: [] }, { latency_max: null }],
    [{ clocks: ["default | 10.00 | 8.77 | 1.25"] }, { estimated_clock_ns: 8.77 }],
    [{ clocks: ["ap_clk | 0.11 us | 0 ns | 27 ns"] }, { clock_period_ns: 110 }],
    [{ clocks: ["axi | 20 | 1 | 2", "ap_clk | 8 | 6 | 1"] }, { estimated_clock_ns: 6 }],
  ])("%j", (options, expected) => expect(figures(csynth(options))).toMatchObject(expected));

  test("a summary has one latency, and a dash for none", () => {
    const expected = { ...SIZE, dsp: 0, latency_max: 1100, interval_max: 1101, slack_ns: -0.25 };
    expect(figures(SUMMARY)).toEqual(expected);
    // From 2025.1, one heading spans both latency columns.
    expect(figures(SUMMARY.replace("Latency | Latency", "Latency"))).toEqual(expected);
    expect(figures(SUMMARY.replace("| 1100 |", "| - |"))).toMatchObject({ latency_max: null });
  });

  test("a summary's columns can come in another order", () => {
    const columns = [
      "Modules | Issue | | Iteration | | Latency | | | | |",
      "& Loops | Type | Violation Type | Latency | Interval | (cycles) | (ns) | Slack | BRAM | DSP | FF | LUT",
    ];
    const top = "+ ntt | - | - | - | 1101 | 1100 | 8.800e+03 | 0.11 | 5 (5%) | 13 | 233 | 412";
    expect(figures(hls("Synthesis Summary Report of") + table(columns, [top]))).toEqual({
      ...SIZE,
      latency_max: 1100,
      interval_max: 1101,
      slack_ns: 0.11,
    });
  });

  test("XML gives the top function's use, not what is available or a submodule's", () => {
    expect(read(XML)).toMatchObject({
      kind: "hls_csynth_xml",
      tool_version: "2016.4",
      ...SIZE,
      latency_min: 900,
      latency_max: null,
      estimated_clock_ns: 5.12,
    });
    expect(read(XML.replaceAll("\n", ""))).toEqual(read(XML));
  });
});

test.each([
  [NOT_RUN, PASS, { rtl: "Verilog", passed: true, latency_max: 1100, total_cycles: 2851 }],
  [PASS, NOT_RUN, { rtl: "VHDL", passed: true, latency_min: 900, interval_max: 1101 }],
  [PASS.replace("900", "1"), PASS, { latency_min: 900 }],
  [NOT_RUN, NOT_RUN.replace("NA", "Fail"), { passed: false, latency_max: null }],
  [NOT_RUN.replace("NA", "Fail"), PASS, { passed: false }],
  [NOT_RUN, NOT_RUN, { rtl: null, passed: null }],
])("co-simulation %#", (vhdl, verilog, expected) => {
  expect(read(cosim(vhdl, verilog))).toMatchObject({ kind: "hls_cosim", ...expected });
});

test.each([
  [" \n", "is empty"],
  ["PK\0\0", "is not a text file"],
  ["dear diary", "is not a known report. pqlab reads"],
  [vivado("report_power") + table(SITES, ["Slice LUTs | 1 | 0 | 0 | 9 | 1"]), "report_power"],
  [`${vivado("report_clock_utilization")}Clock Utilization Report`, "report_clock_utilization"],
  [`${vivado("report_timing")}Timing Report`, "Vivado's report_timing. "],
  [`****** Vivado v2021.2 (64-bit)\n${UTILIZATION}`, "seems to be a log"],
  ['<?xml version="1.0"?>\n<RptDoc cmdline="report_utilization">', "without -format xml"],
  [UTILIZATION.slice(0, UTILIZATION.indexOf("| DSPs")), "utilization report, but has no DSP count"],
  [timing({ setup: "1.000 0.000" }), "has no Design Timing Summary"],
  [csynth({}).replace("| Total | 5", "| Sum | 5"), "has no total of resources"],
  [XML.replace("</Part>", ""), "has no well-formed XML"],
  [" ".repeat(MAX_REPORT_MEGABYTES * 2 ** 20 + 1), "larger than the limit"],
])("refusal %#", (text, message) => {
  expect(() => read(text)).toThrow(InputError);
  expect(() => read(text)).toThrow(/^a\.rpt /);
  expect(() => read(text)).toThrow(message);
});

const SAMPLES = [
  UTILIZATION,
  HIERARCHY,
  timing({}),
  timing({ pulse: "-0.100 -0.100 1 40" }),
  csynth({}),
  SUMMARY,
  XML,
  cosim(NOT_RUN, PASS),
];

function readOrRefuse(text: string) {
  try {
    return read(text);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

test("line ends and spacing make no difference", () => {
  for (const text of SAMPLES) {
    const variants = [
      `\ufeff${text.replaceAll("\n", " \t\r\n")}`,
      text.replaceAll("\n", "\n\n"),
      text.replace(/ {2,}/g, "\t"),
      text.replaceAll(" ", "\u00a0"),
    ];
    for (const variant of variants) expect(read(variant)).toEqual(read(text));
  }
});

test("a report cut anywhere is refused, or keeps its main figures", () => {
  const main = /^(lut|ff|bram36|dsp|wns_ns|timing_met|passed|latency_m..|estimated_clock_ns)$/;
  const mainOf = (report: object) => Object.entries(report).filter(([key]) => main.test(key));
  for (const text of SAMPLES) {
    const whole = mainOf(read(text));
    for (let end = 0; end < text.length; end++) {
      const report = readOrRefuse(text.slice(0, end));
      if (report) expect(mainOf(report), `cut at ${end}`).toEqual(whole);
    }
  }
});

test("a damaged report is refused, or can be shown", () => {
  const junk = fc.string({ unit: fc.constantFrom(..."|+-<>/&()?.e09 \n"), maxLength: 6 });
  fc.assert(
    fc.property(fc.constantFrom(...SAMPLES), fc.nat(), fc.nat(60), junk, (text, at, cut, put) => {
      const start = at % text.length;
      const report = readOrRefuse(text.slice(0, start) + put + text.slice(start + cut));
      if (!report) return;
      expect(`${describeReport(report)} ${verdictOf(report)?.text ?? ""}`).not.toMatch(
        /undefined|NaN/,
      );
      for (const { value } of figuresOf(report))
        expect([undefined, Number.NaN]).not.toContain(value);
    }),
    { seed: 203, numRuns: 2000 },
  );
});

test("long runs of one thing take no time", () => {
  const started = performance.now();
  for (const text of SAMPLES) {
    for (const run of ["e", "1", " ", "|", "+-", "<a>", "WNS ", "\n+-+\n|"]) {
      for (const share of [0.2, 0.45, 0.7]) {
        const at = Math.round(share * text.length);
        readOrRefuse(text.slice(0, at) + run.repeat(30_000) + text.slice(at));
      }
    }
  }
  expect(performance.now() - started).toBeLessThan(30_000);
});
