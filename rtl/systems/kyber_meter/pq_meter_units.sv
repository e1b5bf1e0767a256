// The Fqmul, Montgomery and Barrett units that the blocks take turns on. Barrett's are delayed to
// match Fqmul's, so that a butterfly's two halves arrive together.
`default_nettype none

module pq_meter_units
  import pq_meter_pkg::*;
(
  input  wire                      clk_i,
  input  wire factors_t [Fqmuls-1:0] factors_i,
  output residue_t [Fqmuls-1:0]    products_o,
  input  wire [Barretts-1:0][15:0] sums_i,
  output residue_t [Barretts-1:0]  residues_o
);

  for (genvar i = 0; i < Fqmuls; i++) begin : g_fqmul
    pq_fqmul u_fqmul (.clk_i, .a_i(factors_i[i].a), .b_i(factors_i[i].b), .r_o(products_o[i]));
  end

  for (genvar i = 0; i < Barretts; i++) begin : g_barrett
    logic [15:0] x;
    pq_delay #(.Width(16), .Cycles(UnitLatency - 3)) u_x (.clk_i, .data_i(sums_i[i]), .data_o(x));
    pq_barrett #(.XBits(16)) u_barrett (.clk_i, .x_i(x), .r_o(residues_o[i]));
  end

endmodule

`default_nettype wire
