// BaseCaseMultiply (FIPS 203, Algorithm 12) for pair number pair_i of two transformed polynomials:
//   c0 = a0 * b0 + a1 * b1 * gamma     c1 = a0 * b1 + a1 * b0
// One pair a cycle, gaps allowed, nine cycles of latency. All values are in 0..q-1.
//
// Cycle 1 reads gamma * R, 2 multiplies it by b1, 3 to 5 divide R out again, 6 forms both sums of
// products, and 7 to 9 reduce them with Barrett's method, which leaves no stray factor.
`default_nettype none

module pq_basemul #(
  parameter  int Q      = 3329,
  parameter  int RBits  = 16,
  parameter  int Zeta   = 17,
  parameter  int Layers = 7,
  localparam int W      = $clog2(Q)
) (
  input  wire               clk_i,
  input  wire               rst_i,
  input  wire               valid_i,
  input  wire  [Layers-1:0] pair_i,
  input  wire  [     W-1:0] a0_i,
  input  wire  [     W-1:0] a1_i,
  input  wire  [     W-1:0] b0_i,
  input  wire  [     W-1:0] b1_i,
  output logic              valid_o,
  output logic [     W-1:0] c0_o,
  output logic [     W-1:0] c1_o
);

  localparam int Latency = 9;
  localparam int SumBits = 2 * W + 1;

  logic [Latency:1] valid_q;
  logic [W-1:0] gamma, b1_q, b1_gamma, a0, a1, b0, b1;
  logic [2*W-1:0] product_q;
  logic [SumBits-1:0] sum0_q, sum1_q;

  pq_twiddle_rom #(.Q(Q), .RBits(RBits), .Zeta(Zeta), .Layers(Layers), .OddPowers(1)) u_gammas (
    .clk_i,
    .index_i  (pair_i),
    .twiddle_o(gamma)
  );

  pq_montgomery #(.Q(Q), .RBits(RBits)) u_twist (
    .clk_i,
    .t_i((W + RBits)'(product_q)),
    .r_o(b1_gamma)
  );

  pq_delay #(.Width(4 * W), .Cycles(5)) u_operands (
    .clk_i,
    .data_i({a0_i, a1_i, b0_i, b1_i}),
    .data_o({a0, a1, b0, b1})
  );

  always_ff @(posedge clk_i) begin
    valid_q <= rst_i ? '0 : {valid_q[Latency-1:1], valid_i};
    b1_q <= b1_i;
    product_q <= b1_q * gamma;
    sum0_q <= SumBits'(a0) * SumBits'(b0) + SumBits'(a1) * SumBits'(b1_gamma);
    sum1_q <= SumBits'(a0) * SumBits'(b1) + SumBits'(a1) * SumBits'(b0);
  end

  pq_barrett #(.Q(Q), .XBits(SumBits)) u_reduce0 (.clk_i, .x_i(sum0_q), .r_o(c0_o));
  pq_barrett #(.Q(Q), .XBits(SumBits)) u_reduce1 (.clk_i, .x_i(sum1_q), .r_o(c1_o));

  assign valid_o = valid_q[Latency];

`ifdef PQ_ASSERTIONS
  default clocking @(posedge clk_i); endclocking
  default disable iff (rst_i);

  a_is_reduced: assume property (valid_i |-> a0_i < W'(Q) && a1_i < W'(Q));
  b_is_reduced: assume property (valid_i |-> b0_i < W'(Q) && b1_i < W'(Q));
  result_is_reduced: assert property (valid_o |-> c0_o < W'(Q) && c1_o < W'(Q));
`endif

endmodule

`default_nettype wire
