// A memory with two writers is block RAM on both fabrics. As flip-flops it takes minutes to route.

import { readFileSync } from "node:fs";
import { afterAll, expect, test } from "vitest";
import { seededRandom } from "../base/random.ts";
import { readLab } from "../cli/disk/labs.ts";
import { nodePlatform } from "../cli/platform/platform.ts";
import { hardwareOf } from "../hls/hardware.ts";
import { HlsTools } from "../hls/tools.ts";
import { IS_FULL } from "../scripts/rigs/full.ts";
import { powerUp } from "../wasm/netlist/simulator.ts";
import { VerilogTools } from "../wasm/yosys/tools.ts";

const tools = new VerilogTools(nodePlatform);
afterAll(() => tools.stop());

const NTT_MEMORY = {
  top: "ntt_memory",
  files: { "ntt_parts.sv": readLab("ntt").supplied["ntt_parts.sv"] },
};

const filesIn = (folder, ...names) =>
  Object.fromEntries(
    names.map((name) => [
      name,
      readFileSync(new URL(`../${folder}/${name}`, import.meta.url), "utf8"),
    ]),
  );

async function onEcp5(source) {
  const [{ cells }] = Object.values(JSON.parse((await tools.mapToEcp5(source)).netlist).modules);
  const count = (wanted) => Object.values(cells).filter(({ type }) => type === wanted).length;
  return { rams: count("DP16KD"), flipFlops: count("TRELLIS_FF") };
}

test("ntt_memory reads old values and lets b win, however its ports meet", async () => {
  const { design } = await tools.compile(NTT_MEMORY);
  const memory = await powerUp(design.program, { seed: 1 });
  const random = seededRandom(1);
  const words = [];
  for (let cycle = 0; cycle < 2000; cycle++) {
    const ports = ["a", "b"].map((name) => {
      const asked = { write: random(0, 1), index: random(0, 2), data: random(0, 4095) };
      for (const [port, value] of Object.entries(asked))
        memory.signal(`${name}_${port}_i`).set(value);
      return { name, ...asked, old: words[asked.index] };
    });
    memory.step();
    for (const { name, write, index, data, old } of ports) {
      if (old !== undefined) expect(memory.signal(`${name}_data_o`).get()).toBe(old);
      if (write) words[index] = data;
    }
  }
});

test("ntt_memory is one block RAM on an ECP5", async () => {
  const { rams, flipFlops } = await onEcp5(NTT_MEMORY);
  expect(rams).toBe(1);
  expect(flipFlops).toBeLessThan(40);
});

if (IS_FULL) {
  test("ntt_memory is one block RAM on a 7-series part", async () => {
    const { cost } = await tools.synthesize(NTT_MEMORY);
    expect(cost.bram36).toBe(0.5);
    expect(cost.ff).toBeLessThan(40);
  });

  test("an HLS array that is written through both ports is one block RAM on an ECP5", async () => {
    const code = `int swaps(unsigned char i, unsigned char j, short x) {
  static short f[256];
  short old = f[i];
  f[j & 254] = x;
  f[i | 1] = x;
  return old;
}`;
    const hls = new HlsTools(nodePlatform);
    const source = { top: "swaps", files: { "swaps.cpp": code } };
    const { verilog } = await hardwareOf(hls, source).finally(() => hls.stop());
    expect(Object.values(verilog.files).join("")).toMatch(/_we0\b.*_we1\b/s);
    expect((await onEcp5(verilog)).rams).toBe(1);
  });
}

test("the processor's memory is block RAM on an ECP5", async () => {
  const files = filesIn("rtl/soc", "pq_soc_memory.sv");
  const { rams, flipFlops } = await onEcp5({
    top: "pq_soc_memory",
    files,
    parameters: { RowBits: 10 },
  });
  expect(rams).toBeGreaterThan(0);
  expect(flipFlops).toBeLessThan(200);
});

test("the Kyber co-processor's memory is block RAM on an ECP5", async () => {
  const files = filesIn("rtl/systems/kyber_meter", "pq_meter_pkg.sv", "pq_meter_bram.sv");
  const { rams, flipFlops } = await onEcp5({ top: "pq_meter_bram", files });
  expect(rams).toBe(2);
  expect(flipFlops).toBeLessThan(200);
});

test("a large memory that fits no RAM is refused by name, and the advice mends it", async () => {
  const twoWriters = (attribute) => ({
    top: "top",
    files: {
      "top.sv": `module part(input clk, we, wf, input [9:0] i, j, input [31:0] d, output logic [31:0] x, y);
  ${attribute} logic [31:0] words[1024];
  always_ff @(posedge clk) begin
    if (we) words[i] <= d;
    if (wf) words[j] <= ~d;
    {x, y} <= {words[i], words[j]};
  end
endmodule
module top(input clk, we, wf, input [9:0] i, j, input [31:0] d, output [31:0] x, y);
  part u_part(.*);
endmodule`,
    },
  });
  const { netlist, diagnostics } = await tools.mapToEcp5(twoWriters(""));
  expect(netlist).toBeUndefined();
  expect(diagnostics).toMatchObject([
    { severity: "error", message: expect.stringMatching(/^The memory u_part.words .*no_rw_check/) },
  ]);
  expect((await onEcp5(twoWriters("(* no_rw_check *)"))).rams).toBe(2);
});
