// x * y modulo ML-DSA's q, by Barrett's method, with one DSP slice in each of the first four
// cycles. pq_barrett does the same in fewer cycles, but each is too long at this width.
//   1, 2. multiply by the low 17 bits of y, and then by the rest
//   3. estimate the quotient with 2^46 / q = 2^23 + 8199; it is at most one short
//   4. take that many q = 2^23 - 8191 off the low 24 bits
//   5. take off one more q if it fits
`default_nettype none

module pq_core_dsa_multiply
  import pq_core_pkg::*;
(
  input  wire         clk_i,
  input  wire  [22:0] x_i,
  input  wire  [22:0] y_i,
  output logic [22:0] r_o
);

  localparam logic [47:0] ReciprocalRest = (48'd1 << 46) / 48'(DsaQ) - (48'd1 << 23);
  localparam logic [23:0] Shortfall = 24'((1 << 23) - DsaQ);

  logic [39:0] low_product_q;
  logic [28:0] high_product_q;
  logic [23:0] top, quotient_q, bottom_q, partial_q, remainder;
  logic [22:0] x_q;
  logic [16:0] lowest_q;
  logic [5:0] y_high_q;
  logic is_odd_q;

  assign top = high_product_q[28:5];
  assign remainder = partial_q ^ {is_odd_q, 23'd0};

  always_ff @(posedge clk_i) begin
    low_product_q <= x_i * y_i[16:0];
    {x_q, y_high_q} <= {x_i, y_i[22:17]};
    high_product_q <= x_q * y_high_q + 29'(low_product_q[39:17]);
    lowest_q <= low_product_q[16:0];
    quotient_q <= 24'((48'(top) * ReciprocalRest + (48'(top) << 23)) >> 24);
    bottom_q <= {high_product_q[6:0], lowest_q};
    partial_q <= bottom_q + quotient_q * Shortfall;
    is_odd_q <= quotient_q[0];
    r_o <= 23'(remainder - (remainder >= 24'(DsaQ) ? 24'(DsaQ) : '0));
  end

`ifdef PQ_ASSERTIONS
  default clocking @(posedge clk_i); endclocking

  // It has no valid input, so it may be given anything while its result is not wanted.
  result_is_reduced: assert property (x_i < 23'(DsaQ) && y_i < 23'(DsaQ) |-> ##5 r_o < 23'(DsaQ));
`endif

endmodule

`default_nettype wire
