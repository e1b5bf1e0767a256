// Barrett reduction: r = x mod q in 0..q-1, for any x of XBits bits.
// One input a cycle, three cycles of latency:
//   1. estimate x / q by multiplying with floor(2^XBits / q); the estimate is at most one short
//   2. subtract that many q, which leaves less than 2q
//   3. subtract q once more if it fits
`default_nettype none

module pq_barrett #(
  parameter  int Q     = 3329,
  parameter  int XBits = 25,
  localparam int W     = $clog2(Q)
) (
  input  wire              clk_i,
  input  wire  [XBits-1:0] x_i,
  output logic [    W-1:0] r_o
);

  if (XBits <= W) begin : g_bad_parameters
    $error("pq_barrett needs XBits wider than Q");
  end

  localparam int ProductBits = 2 * XBits - W + 1;
  localparam logic [ProductBits-1:0] Reciprocal = (ProductBits'(1) << XBits) / ProductBits'(Q);
  localparam logic [W:0] Modulus = (W + 1)'(Q);

  // The remainder fits W + 1 bits, so higher bits of x and of the quotient cannot affect it.
  logic [W:0] x_low_q, quotient_low_q, remainder_q;

  always_ff @(posedge clk_i) begin
    x_low_q <= x_i[W:0];
    quotient_low_q <= (W + 1)'((ProductBits'(x_i) * Reciprocal) >> XBits);
    remainder_q <= x_low_q - quotient_low_q * Modulus;
    r_o <= W'(remainder_q >= Modulus ? remainder_q - Modulus : remainder_q);
  end

endmodule

`default_nettype wire
