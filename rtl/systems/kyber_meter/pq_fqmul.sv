// a * b / R mod q in 0..q-1, for any unsigned a and b below q. One input a cycle, five cycles of
// latency: one to take the factors, one to multiply, and three of Montgomery reduction.
`default_nettype none

module pq_fqmul (
  input  wire         clk_i,
  input  wire  [15:0] a_i,
  input  wire  [11:0] b_i,
  output logic [11:0] r_o
);

  logic [15:0] a_q;
  logic [11:0] b_q;
  logic [27:0] product_q;

  always_ff @(posedge clk_i) begin
    {a_q, b_q} <= {a_i, b_i};
    product_q <= a_q * b_q;
  end

  pq_montgomery u_reduce (.clk_i, .t_i(product_q), .r_o);

`ifdef PQ_ASSERTIONS
  default clocking @(posedge clk_i); endclocking

  // It has no valid input, so it may be given anything while its result is not wanted.
  result_is_reduced: assert property (b_i < 12'd3329 |-> ##5 r_o < 12'd3329);
`endif

endmodule

`default_nettype wire
