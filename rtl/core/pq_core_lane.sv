// a + b * factor and a - b * factor, for one word a cycle: one butterfly of ML-DSA, or two of
// ML-KEM. It takes eight cycles: five to multiply, one to negate and two to subtract.
`default_nettype none

module pq_core_lane
  import pq_core_pkg::*;
(
  input  wire        clk_i,
  input  wire        is_dsa_i,
  input  wire word_t a_i,
  input  wire word_t b_i,
  input  wire word_t factor_i,
  output word_t      sum_o,
  output word_t      difference_o
);

  word_t kem_product_q, product, product_q, negated_q, a;
  logic [22:0] dsa_product;

  pq_core_dsa_multiply u_dsa (.clk_i, .x_i(b_i[22:0]), .y_i(factor_i[22:0]), .r_o(dsa_product));

  for (genvar half = 0; half < 2; half++) begin : g_half
    logic [23:0] wide_q;
    logic [11:0] reduced;

    pq_barrett #(.Q(KemQ), .XBits(24)) u_reduce (.clk_i, .x_i(wide_q), .r_o(reduced));

    always_ff @(posedge clk_i) begin
      wide_q <= b_i[12*half+:12] * factor_i[12*half+:12];
      kem_product_q[12*half+:12] <= reduced;
    end
  end

  assign product = is_dsa_i ? 24'(dsa_product) : kem_product_q;

  always_ff @(posedge clk_i) begin
    product_q <= product;
    negated_q <= (is_dsa_i ? 24'(DsaQ) : {2{12'(KemQ)}}) - product;
  end

  pq_delay #(.Width(24), .Cycles(6)) u_a (.clk_i, .data_i(a_i), .data_o(a));
  pq_core_subtract u_sum (.clk_i, .is_dsa_i, .x_i(a), .y_i(negated_q), .r_o(sum_o));
  pq_core_subtract u_difference (.clk_i, .is_dsa_i, .x_i(a), .y_i(product_q), .r_o(difference_o));

`ifdef PQ_ASSERTIONS
  default clocking @(posedge clk_i); endclocking

  // It has no valid input, so it may be given anything while its results are not wanted.
  results_are_reduced: assert property (
      is_reduced(is_dsa_i, a_i) && is_reduced(is_dsa_i, b_i) && is_reduced(is_dsa_i, factor_i)
      ##1 $stable(is_dsa_i) [* 8]
      |-> is_reduced(is_dsa_i, sum_o) && is_reduced(is_dsa_i, difference_o));
`endif

endmodule

`default_nettype wire
