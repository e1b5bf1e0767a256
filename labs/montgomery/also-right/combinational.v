// No registers, a remainder in place of Montgomery's method, and a wire used before it is declared.
module fqmul (input clk_i, rst_i, valid_i, input signed [15:0] a_i, b_i,
              output valid_o, output signed [15:0] r_o);
  assign r_o = product % 3329;
  wire signed [47:0] product = a_i * b_i * 169;
  assign valid_o = valid_i;
endmodule
