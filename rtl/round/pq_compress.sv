// ML-KEM's Compress and Decompress (FIPS 203, equations 4.7 and 4.8), for d from 1 to 12. One
// coefficient a cycle, gaps allowed, two cycles of latency:
//   1. scale by 2^d or by q, and add half of the divisor
//   2. divide by q, which is a multiplication by its reciprocal, or by 2^d, which is a shift
`default_nettype none

module pq_compress (
  input  wire         clk_i,
  input  wire         rst_i,
  input  wire         valid_i,
  input  wire         decompress_i,
  input  wire  [ 3:0] d_i,
  input  wire  [11:0] x_i,
  output logic        valid_o,
  output logic [11:0] r_o
);

  localparam int Q = 3329;
  // Rounded up, its error is below 2^-12 for 24 bits, and so below the 1/q between quotients.
  localparam logic [47:0] Reciprocal = (48'd1 << 36) / 48'(Q) + 48'd1;

  logic [23:0] scaled_q;
  logic [11:0] quotient;
  logic [3:0] d_q;
  logic decompress_q, valid_q;

  assign quotient = 12'((48'(scaled_q) * Reciprocal) >> 36);

  always_ff @(posedge clk_i) begin
    {valid_o, valid_q} <= rst_i ? '0 : {valid_q, valid_i};
    {decompress_q, d_q} <= {decompress_i, d_i};
    if (decompress_i) scaled_q <= 24'(x_i) * 24'(Q) + (24'd1 << d_i >> 1);
    else scaled_q <= (24'(x_i) << d_i) + 24'(Q / 2);
    r_o <= decompress_q ? 12'(scaled_q >> d_q) : quotient & ~(12'hfff << d_q);
  end

`ifdef PQ_ASSERTIONS
  default clocking @(posedge clk_i); endclocking
  default disable iff (rst_i);

  width_exists: assume property (valid_i |-> d_i inside {[1 : 12]});
  coefficient_is_reduced: assume property (valid_i && !decompress_i |-> x_i < 12'(Q));
  compressed_value_fits: assume property (valid_i && decompress_i |-> x_i >> d_i == '0);
`endif

endmodule

`default_nettype wire
