// Montgomery reduction: r = t / R mod q in 0..q-1, for R = 2^RBits and any t < q * R.
// One input a cycle, three cycles of latency:
//   1. m = t * (-1/q) mod R, so that t + m * q is a multiple of R
//   2. u = (t + m * q) / R, which is a shift, and less than 2q
//   3. r = u or u - q
`default_nettype none

module pq_montgomery #(
  parameter  int Q     = 3329,
  parameter  int RBits = 16,
  localparam int W     = $clog2(Q),
  localparam int TBits = W + RBits
) (
  input  wire              clk_i,
  input  wire  [TBits-1:0] t_i,
  output logic [    W-1:0] r_o
);

  if (Q % 2 == 0 || RBits < W || RBits > 32) begin : g_bad_parameters
    $error("pq_montgomery needs an odd Q below 2^RBits, and RBits of at most 32");
  end

  localparam logic [RBits-1:0] NegQInv = RBits'(pq_arith_pkg::negated_inverse(64'(Q), RBits));
  localparam logic [W:0] Modulus = (W + 1)'(Q);

  logic [TBits-1:0] t_q;
  logic [RBits-1:0] m_q;
  logic [  TBits:0] multiple_of_r;
  logic [      W:0] u_q;

  assign multiple_of_r = (TBits + 1)'(t_q) + (TBits + 1)'(m_q) * (TBits + 1)'(Q);

  always_ff @(posedge clk_i) begin
    t_q <= t_i;
    m_q <= t_i[RBits-1:0] * NegQInv;
    u_q <= (W + 1)'(multiple_of_r >> RBits);
    r_o <= W'(u_q >= Modulus ? u_q - Modulus : u_q);
  end

`ifdef PQ_ASSERTIONS
  default clocking @(posedge clk_i); endclocking

  // It has no valid input, so it may be given anything while its result is not wanted.
  result_is_reduced: assert property (t_i[TBits-1:RBits] < W'(Q) |-> ##3 r_o < W'(Q));
`endif

endmodule

`default_nettype wire
