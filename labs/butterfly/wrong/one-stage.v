module butterfly (input clk_i, rst_i, valid_i, input [11:0] a_i, b_i, zeta_i,
                  output reg valid_o, output reg [11:0] a_o, b_o);
  integer t;
  always @(posedge clk_i) begin
    t = b_i * zeta_i % 3329;
    a_o <= valid_i ? (a_i + t) % 3329 : 12'bx;
    b_o <= valid_i ? (a_i + 3329 - t) % 3329 : 12'bx;
    valid_o <= valid_i;
  end
endmodule
