export const STARTER = {
  "counter.sv": `// Counts modulo Q while enable_i is high.
module counter #(
  parameter int Q = 17
) (
  input  wire        clk_i,
  input  wire        rst_i,
  input  wire        enable_i,
  output logic [4:0] count_o
);

  wire wraps = count_o == 5'(Q - 1);

  always_ff @(posedge clk_i) begin
    if (rst_i) count_o <= 0;
    else if (enable_i) count_o <= wraps ? 0 : count_o + 1;
    if (!rst_i && enable_i && wraps) $display("wrapped at %0d ns", $time);
  end

endmodule
`,
  "test_counter.py": `import cocotb
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles, FallingEdge


@cocotb.test()
async def wraps_round(dut):
    Clock(dut.clk_i, 10, unit="ns").start()
    dut.rst_i.value = 1
    dut.enable_i.value = 0
    await ClockCycles(dut.clk_i, 2, FallingEdge)
    dut.rst_i.value = 0
    dut.enable_i.value = 1
    for count in range(1, 40):
        await FallingEdge(dut.clk_i)
        assert int(dut.count_o.value) == count % int(dut.Q.value)
`,
};
