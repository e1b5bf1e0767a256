// As the hints describe it, round the supplied reducer. Its outputs are unknown between results.
module butterfly (input clk_i, rst_i, valid_i, input [11:0] a_i, b_i, zeta_i,
                  output valid_o, output reg [11:0] a_o, b_o);
  reg [23:0] product;
  reg [11:0] t, a1, a2;
  reg [2:0] valid;
  wire [11:0] reduced;
  wire [12:0] sum = a2 + t;
  barrett_reduce reducer (product, reduced);
  assign valid_o = valid[2];
  always @(posedge clk_i) begin
    product <= b_i * zeta_i;
    {t, a2, a1} <= {reduced, a1, a_i};
    a_o <= !valid[1] ? 12'bx : sum > 3328 ? sum - 3329 : sum;
    b_o <= !valid[1] ? 12'bx : a2 < t ? a2 - t + 3329 : a2 - t;
    valid <= rst_i ? 3'd0 : {valid[1:0], valid_i};
  end
endmodule
