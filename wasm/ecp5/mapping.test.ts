import { afterAll, expect, test } from "vitest";
import { nodePlatform } from "../../cli/platform/platform.ts";
import { VerilogTools } from "../yosys/tools.ts";

const tools = new VerilogTools(nodePlatform);
afterAll(() => tools.stop());

test("a multiplier that two lines share is traced to one of them, with its adders", async () => {
  const text = `module top(input clk, pick, input [23:0] a, b, c, d, output logic [47:0] y, output logic [7:0] z);
  always_ff @(posedge clk) if (pick) y <= a * b;
    else y <= c * d;
  always_ff @(posedge clk) z <= z + a[7:0] + c[7:0];
endmodule`;
  const source = { top: "top", files: { "top.sv": text } };
  const { netlist } = await tools.mapToEcp5(source);
  const cells = Object.entries(JSON.parse(netlist).modules.top.cells);
  const named = (wanted) => cells.filter(([, { type }]) => type === wanted).map(([name]) => name);
  async function linesOf(type) {
    const places = await tools.traceCells(source, netlist, named(type));
    return named(type).map((name) => places.get(name)?.line);
  }
  const products = await linesOf("MULT18X18D");
  // One product of 24 bits takes four.
  expect(products).toHaveLength(4);
  for (const line of products) expect([2, 3]).toContain(line);
  // A carry cell adds two bits.
  const carries = await linesOf("CCU2C");
  expect(carries.filter((line) => line !== 2 && line !== 3)).toEqual([4, 4, 4, 4]);
});

test("the LUTs that keep a block RAM's behaviour during a write are the memory's", async () => {
  const text = `module top(input clk, we, input [9:0] i, j, input [15:0] d, output logic [15:0] y, z);
  logic [15:0] words[1024], word, late;
  always_ff @(posedge clk) if (we) words[i] <= d;
  always_ff @(posedge clk) word <= words[j];
  always_ff @(posedge clk) late <= d;
  always_ff @(posedge clk) y <= word + 16'd77;
  always_ff @(posedge clk) z <= word * late;
endmodule`;
  const source = { top: "top", files: { "top.sv": text } };
  const { netlist } = await tools.mapToEcp5(source);
  const cells = Object.entries(JSON.parse(netlist).modules.top.cells);
  const { connections } = cells.find(([, { type }]) => type === "DP16KD")[1];
  const read = Object.entries(connections).flatMap(([port, bits]) =>
    /^DO/.test(port) ? bits : [],
  );
  const readers = cells
    .filter(([, cell]) => cell.type === "LUT4")
    .filter(([, cell]) => Object.values(cell.connections).some(([bit]) => read.includes(bit)))
    .map(([name]) => name);
  expect(readers.length).toBeGreaterThanOrEqual(16);
  const places = await tools.traceCells(source, netlist, readers);
  expect(readers.map((name) => places.get(name)?.line)).toEqual(readers.map(() => 2));
});
