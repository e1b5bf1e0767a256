import { afterAll, expect, test } from "vitest";
import { nodePlatform } from "../../../cli/platform/platform.ts";
import { powerUp } from "../../../wasm/netlist/simulator.ts";
import { VerilogTools } from "../../../wasm/yosys/tools.ts";
import { Cosimulation } from "./cosim.ts";
import { recognisePorts } from "./cosim-ports.ts";

// for (i = 0; i < n; i++) { w = in.read(); out.write(a[i] + w); a[i] = w; *sum += w; }
// if (n) *last = n - 1; return ++calls;
const SWAP = `module swap(
  input ap_clk, ap_rst_n, ap_start, output ap_done, ap_idle, ap_ready, output [7:0] ap_return,
  input [19:0] n, input [63:0] sum_i, output reg [63:0] sum_o, output sum_o_ap_vld,
  output [19:0] last, output last_ap_vld,
  output [2:0] a_address0, a_address1, output a_ce0, a_ce1, a_we1, input [7:0] a_q0,
  output [7:0] a_d1,
  input [7:0] in_dout, input in_empty_n, output in_read,
  output [7:0] out_din, input out_full_n, output out_write);
  localparam IDLE = 0, READ = 1, WRITE = 2, DONE = 3;
  reg [1:0] state; reg [19:0] i; reg [7:0] w, calls;
  assign {ap_done, ap_ready, sum_o_ap_vld} = {3{state == DONE}};
  assign ap_idle = state == IDLE && !ap_start, ap_return = calls;
  assign last = n - 1, last_ap_vld = ap_done && n != 0;
  assign in_read = state == READ, a_ce0 = in_read, a_address0 = a_ce0 ? i[2:0] : 0;
  assign out_write = state == WRITE, out_din = a_q0 + w;
  assign a_ce1 = out_write, a_we1 = 1, a_address1 = i[2:0], a_d1 = w;
  always @(posedge ap_clk)
    if (!ap_rst_n) {state, calls} <= 0;
    else case (state)
      IDLE: if (ap_start) begin
        i <= 0; sum_o <= sum_i; calls <= calls + 1; state <= n != 0 ? READ : DONE;
      end
      READ: if (in_empty_n) begin w <= in_dout; sum_o <= sum_o + in_dout; state <= WRITE; end
      WRITE: if (out_full_n) begin i <= i + 1; state <= i + 1 == n ? DONE : READ; end
      DONE: state <= IDLE;
    endcase
endmodule`;
const INPUTS = { n: 3, sum: 2n ** 63n, a: [10, 20, -1, 40], in: [1, 2, 3, 4] };
const OUTPUTS = {
  a: [1n, 2n, 3n, 40n],
  out: [11n, 22n, 2n],
  sum: [2n ** 63n + 6n],
  last: [2n],
};

const tools = new VerilogTools(nodePlatform);
afterAll(() => tools.stop());

async function cosimulation() {
  const { design } = await tools.compile({ files: { "swap.v": SWAP }, top: "swap" });
  return new Cosimulation(await powerUp(design.program, { seed: 1 }));
}

test("a call works every kind of port, and state lasts to the next", async () => {
  const design = await cosimulation();
  expect(design.call(INPUTS)).toEqual({
    latency: 7,
    returned: 1n,
    outputs: OUTPUTS,
    unread: { in: [4n] },
  });
  expect(design.call({ ...INPUTS, n: 0 })).toMatchObject({
    latency: 1,
    returned: 2n,
    outputs: { out: [], last: [] },
  });
});

test("stalls cost cycles and change no result", async () => {
  const design = await cosimulation();
  const { latency, outputs } = design.call(INPUTS, { stalls: { seed: 5, share: 0.9 } });
  expect(outputs).toEqual(OUTPUTS);
  expect(latency).toBeGreaterThan(7);
});

test("a long call keeps every word", async () => {
  const n = 250_000;
  const inputs = { n, sum: 0, a: new Uint8Array(8), in: new Uint8Array(n).fill(1) };
  const { latency, outputs } = (await cosimulation()).call(inputs);
  expect([latency, outputs.sum, outputs.out.length]).toEqual([2 * n + 1, [BigInt(n)], n]);
});

test.each([
  [{ ...INPUTS, in: [1] }, "did not finish in 100 cycles. It may be waiting for more words on in."],
  [{ ...INPUTS, a: [1, 2] }, "wrote a[2], but a has 2 elements"],
  [{ ...INPUTS, n: undefined }, "no value was given for n"],
])("a call that cannot work says why (%#)", async (inputs, message) => {
  const design = await cosimulation();
  expect(() => design.call(inputs, { maxCycles: 100 })).toThrow(message);
});

test("ports are told apart by name and direction", () => {
  const signals = (role, names) => names.split(" ").map((name) => ({ name, role, width: 1 }));
  const inputs = signals("input", "ap_start s_TDATA s_TVALID t_TREADY k k_ap_vld x_i y_q0");
  const outputs = signals("output", "ap_done s_TREADY t_TDATA t_TVALID z_o");
  const { ports, heldHigh } = recognisePorts([...inputs, ...outputs]);
  expect(ports.map(({ kind, name }) => `${kind} ${name}`).join(", ")).toBe(
    "fifo-in s, fifo-out t, scalar k, scalar x_i, scalar y_q0, scalar z_o",
  );
  expect(heldHigh).toEqual(["k_ap_vld"]);
  expect(() => recognisePorts(outputs)).toThrow("no ap_start");
  expect(() => recognisePorts(signals("input", "s_axi_control_AWVALID"))).toThrow("AXI bus");
});
