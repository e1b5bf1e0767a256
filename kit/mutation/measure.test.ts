import { afterAll, expect, test } from "vitest";
import { nodePlatform } from "../../cli/platform/platform.ts";
import { Python } from "../../wasm/python/python.ts";
import { VerilogTools } from "../../wasm/yosys/tools.ts";
import { Grader } from "../grading/grader.ts";
import { WorkedLab } from "../lab/worked.ts";
import { measureChecks } from "./measure.ts";

const python = new Python(nodePlatform);
const tools = new VerilogTools(nodePlatform);
const grader = new Grader(nodePlatform, python, tools);
afterAll(() => {
  grader.release();
  python.stop();
  tools.stop();
});

const WEAK = {
  "handout.md": "",
  "lab.toml": `format = 1\ntitle = "t"\nsummary = "s"\norder = 1\nminutes = 1\nlanguage = "verilog"
top = "limit"\nports = { x_i = "in 4", r_o = "out 1" }
[[checks]]\nid = "ends"\nname = "ends"\npoints = 1\n`,
  "checks.py": `import cocotb
from pqlab_pipeline import Block, expect_combinational
LIMIT = Block(("x_i",), ("r_o",), lambda x: (int(x > 9),), lambda: (0,), [])
@cocotb.test()
async def ends(dut):
    await expect_combinational(dut, LIMIT, [(0,), (10,), (15,)])
`,
  "solution/limit.v":
    "module limit(input [3:0] x_i, output r_o);\nassign r_o = x_i > 9;\nwire unused = !x_i;\nendmodule",
};

test("a hole in the checks is listed by its line, and a harmless change is proved so", async () => {
  const reasons = '[[equivalent]]\nwhy = "Said."\nlines = ["assign r_o = x_i > 8;"]';
  const measuring = { grader, tools, seed: "s", count: 100 };
  const { tried, killed, survivors } = await measureChecks(
    new WorkedLab("weak", WEAK),
    reasons,
    measuring,
  );
  expect([tried, killed]).toEqual([5, 2]);
  expect(
    survivors.map(({ line, shown, equivalent }) => [line, shown, equivalent?.by]).sort(),
  ).toEqual([
    [2, "assign r_o = x_i > 8;", "reason"],
    [2, "assign r_o = x_i >= 9;", undefined],
    [3, "wire unused = x_i;", "proof"],
  ]);
});
