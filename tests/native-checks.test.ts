// What runs under cocotb in Pyodide must mean the same under a native simulator.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { filesUnder } from "../base/files.ts";
import { labIds, readLab, readLabFiles } from "../cli/disk/labs.ts";
import { nodePlatform } from "../cli/platform/platform.ts";
import { Grader } from "../kit/grading/grader.ts";
import { isInPython, isOfCost } from "../kit/lab/lab.ts";
import { nativeVerdict } from "../scripts/rigs/native.ts";
import { Python } from "../wasm/python/python.ts";

const folder = mkdtempSync(join(tmpdir(), "pqlab-"));
const python = new Python(nodePlatform);
const grader = new Grader(nodePlatform, python);
afterAll(() => {
  grader.release();
  python.stop();
  rmSync(folder, { recursive: true });
});

const natively = (simulator, lab, files) =>
  nativeVerdict(simulator, lab, files, mkdtempSync(join(folder, "run")));

test.each(labIds().filter((id) => readLab(id).language === "verilog"))(
  "the checks of %s pass its solution under Icarus",
  async (id) => {
    const lab = readLab(id);
    const solution = filesUnder(readLabFiles(id), "solution");
    expect(await natively("icarus", lab, solution)).toMatchObject({
      ran: lab.checks.filter((check) => !isInPython(check) && !isOfCost(check)).length,
      failures: [],
    });
  },
);

const EDGES = {
  "edges.sv": `module edges(input clk, input [7:0] d, output reg [7:0] q = 0, slow_q = 0, output reg half = 0);
    always @(posedge clk) {q, half} <= {d, !half};
    always @(posedge half) slow_q <= q;
  endmodule`,
};

/** Each expects the value that Verilator gives, but the last, which must fail. */
const READS = {
  old_value_at_the_edge: "await RisingEdge(dut.clk); assert dut.q.value == 1",
  new_value_once_read_only: "await RisingEdge(dut.clk); await ReadOnly(); assert dut.q.value == 2",
  a_write_at_the_edge_waits:
    "await RisingEdge(dut.clk); dut.d.value = 3; await FallingEdge(dut.clk); assert dut.q.value == 2",
  a_write_is_not_read_back_at_once:
    "assert dut.d.value == 1; await ReadWrite(); await ReadOnly(); assert dut.d.value == 2",
  new_value_at_a_derived_edge: "await RisingEdge(dut.half); assert dut.slow_q.value == 2",
  new_value_at_the_edge: "await RisingEdge(dut.clk); assert dut.q.value == 2",
};

test("reads at clock edges give what they give under Verilator", async () => {
  const bodies = Object.entries(READS).map(
    ([name, body]) => `@cocotb.test()\nasync def ${name}(dut):\n    await start(dut); ${body}`,
  );
  const checksSource = `import cocotb\nfrom cocotb.clock import Clock\nfrom cocotb.triggers import *
async def start(dut):
    dut.d.value = 1; Clock(dut.clk, 10, "ns").start(); await ClockCycles(dut.clk, 5, FallingEdge); dut.d.value = 2
${bodies.join("\n")}`;
  const checks = Object.keys(READS).map((id) => ({ id, name: id, points: 1 }));
  const lab = { ...readLab("barrett"), top: "edges", ports: {}, checks, checksSource };
  const failures = (await grader.grade(lab, EDGES)).checks
    .filter(({ passed }) => !passed)
    .map(({ name }) => name);
  expect(failures).toEqual(["new_value_at_the_edge"]);
  expect((await natively("verilator", lab, EDGES)).failures).toEqual(failures);
});
