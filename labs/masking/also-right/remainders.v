// No fqmul, and one stage of registers. z goes on the other product of each pair.
module masked_fqmul (input clk_i, rst_i, valid_i, input [11:0] a0_i, a1_i, b0_i, b1_i, z_i,
                     output reg valid_o, output [11:0] r0_o, r1_o);
  function [31:0] times(input [31:0] x, y);
    times = x * y * 169 % 3329;
  endfunction
  reg [31:0] first, second, p01, p10;
  always @(posedge clk_i) begin
    first <= (times(a0_i, b0_i) + z_i) % 3329;
    second <= (times(a1_i, b1_i) + 3329 - z_i) % 3329;
    {p01, p10, valid_o} <= {times(a0_i, b1_i), times(a1_i, b0_i), valid_i};
  end
  wire [31:0] r0 = (first + p01) % 3329, r1 = (second + p10) % 3329;
  assign {r0_o, r1_o} = {r0[11:0], r1[11:0]};
endmodule
