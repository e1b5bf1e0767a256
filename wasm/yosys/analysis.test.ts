import { afterAll, expect, test } from "vitest";
import { nodePlatform } from "../../cli/platform/platform.ts";
import { VerilogTools } from "./tools.ts";

const tools = new VerilogTools(nodePlatform);
afterAll(() => tools.stop());

const block = (top, width, expression) => ({
  top,
  files: {
    "b.sv": `module ${top}(input [${width - 1}:0] a, b, output [${width - 1}:0] y); assign y = ${expression}; endmodule`,
  },
});

test("each kind of part is counted, and the slowest path is placed", async () => {
  const source = `module parts(input clk, write, input [9:0] at, input [15:0] a, b, c,
      output logic [15:0] word, small_word, output logic [31:0] sum, output logic [4:0] kept);
    logic [15:0] big[1024];
    logic [2:0] little[64];
    wire [31:0] product = a * b;
    assign sum = (product ^ {c, c}) + {a, b};
    assign small_word = 16'(little[c[5:0]]);
    always @(posedge clk) begin
      if (write) big[at] <= a;
      if (write) little[c[5:0]] <= b[2:0];

      word <= big[at];
      kept <= c[4:0];
      $display("no hardware");
    end
  endmodule`;
  const { cost } = await tools.synthesize({ top: "parts", files: { "parts.sv": source } });
  // 31 of the LUTs feed the carry chain, and four are one RAM64M.
  expect(cost).toMatchObject({ lut: 35, ff: 5, dsp: 1, bram36: 0.5 });
  expect(cost.path.filter(({ line }) => line).map(({ line }) => line)).toEqual([5, 6]);
  expect(cost.path.at(-1).arrival_ns).toBe(cost.logic_ns);
  expect(cost.logic_ns).toBeGreaterThan(3);
});

test("a path is timed through a register that two DSP slices share", async () => {
  const source = `module shared(input clk, input [22:0] x, output logic [23:0] r, output logic odd);
    logic [23:0] quotient;
    always @(posedge clk) begin
      quotient <= 24'((48'(x) * 8199) >> 12);
      r <= quotient * 24'd8191;
      odd <= quotient[0];
    end
  endmodule`;
  const { cost, diagnostics } = await tools.synthesize({
    top: "shared",
    files: { "s.sv": source },
  });
  expect(diagnostics).toEqual([]);
  expect(cost.dsp).toBe(2);
});

test.each([
  [8, "exhaustive"],
  [32, "SAT"],
])("two %i-bit inputs are decided by the %s method", async (width, method) => {
  const specification = block("sum", width, "a + b");
  const same = block("mine", width, "(a ^ b) + ((a & b) << 1)");
  expect(await tools.prove(same, specification)).toEqual({
    result: "proved",
    method,
    inputBits: 2 * width,
  });
  expect(
    await tools.prove(block("sum", width, "a == 200 && b == 7 ? 0 : a + b"), specification),
  ).toEqual({
    result: "counterexample",
    inputs: { a: 200n, b: 7n },
    expected: { y: 207n },
    got: { y: 0n },
  });
});

test("XORs and ANDs are proved equal by algebra, and a slip in them is still found", async () => {
  const specification = block("s", 40, "a ^ (~a & b)");
  expect(await tools.prove(block("m", 40, "~(~b & ~a)"), specification)).toEqual({
    result: "proved",
    method: "algebra",
    inputBits: 80,
  });
  for (const slip of ["a ^ b", "a & b", "a | {b[39:1], b[1]}", "a | b | 40'(a == 5) << 9"])
    expect((await tools.prove(block("m", 40, slip), specification)).result).toBe("counterexample");
});

test("a cone has what meets between registers, bit by bit", async () => {
  const source = `module m(input clk, input [3:0] a, b, z, output [3:0] y, w);
    logic [7:0] both;
    always_ff @(posedge clk) both <= {a + z, b};
    assign y = both[7:4] + both[3:0], w = both[3:0];
  endmodule`;
  const { cones } = await tools.findCones({ top: "m", files: { "m.sv": source } });
  const feeding = (port) =>
    cones
      .findLast(({ name }) => name === port)
      .sources.map(String)
      .sort();
  expect([feeding("y"), feeding("w")]).toEqual([["a,z", "b"], ["b"]]);
});

test("a proof that is too hard, or not possible, says so", async () => {
  const left = block("l", 32, "a * (b + 1)");
  const right = block("r", 32, "a * b + a");
  expect((await tools.prove(left, right, { steps: 2e8 })).reason).toContain(
    "after 200 million steps",
  );
  expect((await tools.prove(left, block("r", 8, "a"))).reason).toContain("same ports");
});

test("a path of LUTs alone is placed by the wire that it ends on", async () => {
  const source =
    "module c(input [11:0] a, output z);\nwire p = ^a[7:0];\nassign z = p & (|a[11:8]);\nendmodule";
  const { cost } = await tools.synthesize({ top: "c", files: { "c.sv": source } });
  expect(cost.path.at(-1)).toMatchObject({ file: "c.sv", line: 3 });
});
