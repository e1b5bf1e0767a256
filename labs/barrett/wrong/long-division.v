// Verilog-2001, and no multiplier. `bit` is a keyword only in SystemVerilog.
module barrett_reduce (x_i, r_o);
  input [23:0] x_i;
  output [11:0] r_o;
  reg [24:0] rest;
  integer bit;
  always @(x_i) begin
    rest = x_i;
    for (bit = 12; bit >= 0; bit = bit - 1) if (rest >= 3329 << bit) rest = rest - (3329 << bit);
  end
  assign #1 r_o = rest[11:0];
endmodule
