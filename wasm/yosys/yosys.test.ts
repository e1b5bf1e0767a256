import { runYosys } from "@yowasp/yosys";
import { expect, test, vi } from "vitest";
import { UNLIMITED } from "../meter/meter.ts";
import { failureOf, startYosys } from "./yosys.ts";

// It would take minutes to fill the real limit a gate at a time.
vi.mock("./limits.ts", () => ({ DESIGN_LIMITS: { toolMegabytes: 64 } }));

test("a pass that runs out of memory names that limit", async () => {
  const yosys = (await startYosys(runYosys, () => {}))(UNLIMITED);
  const run = await yosys("read_slang -j 1 m.sv; memory_collect; memory_map; techmap", {
    "m.sv": `module m(input clk, input [11:0] i, input [31:0] d, output [31:0] q);
  logic [31:0] words[4096];
  always_ff @(posedge clk) words[i] <= d;
  assign q = words[i];
endmodule`,
  });
  expect(failureOf(run)).toEqual({
    message: "The design is too large: Yosys needs over 64 MB for it.",
    limit: "memory",
  });
});
