// Verilog-2001, and no multiplier. `bit` is a keyword only in SystemVerilog.
module barrett_reduce (x_i, r_o);
  input [23:0] x_i;
  output [11:0] r_o;
  localparam [12:0] RECIPROCAL = (1 << 24) / 3329;
  reg [36:0] scaled;
  reg [12:0] k, rest;
  integer bit;
  always @(x_i) begin
    scaled = 0;
    for (bit = 0; bit < 13; bit = bit + 1) if (RECIPROCAL[bit]) scaled = scaled + ({13'd0, x_i} << bit);
    k = scaled[36:24];
    rest = x_i[12:0] - (k << 11) - (k << 10) - (k << 8) - k;
    if (rest >= 3329) rest = rest - 3329;
  end
  assign #1 r_o = rest[11:0];
endmodule
