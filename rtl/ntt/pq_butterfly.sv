// One butterfly a cycle, six cycles of latency. All values are in 0..q-1.
//   forward (FIPS 203, Algorithm 9):   a_o = a + zeta * b    b_o = a - zeta * b
//   inverse (FIPS 203, Algorithm 10):  a_o = (a + b) / 2     b_o = zeta * (b - a) / 2
// zeta_i is zeta * R mod q, so that the Montgomery reduction's 1/R cancels. Halving in each of the
// seven inverse layers replaces the standard's closing multiplication by 3303 = 1/128.
//
// Cycle 1 takes the inverse's sum and difference, 2 multiplies, 3 to 5 reduce, and 6 takes the
// forward sum and difference, or halves.
`default_nettype none

module pq_butterfly #(
  parameter  int Q     = 3329,
  parameter  int RBits = 16,
  localparam int W     = $clog2(Q)
) (
  input  wire          clk_i,
  input  wire          inverse_i,
  input  wire  [W-1:0] a_i,
  input  wire  [W-1:0] b_i,
  input  wire  [W-1:0] zeta_i,
  output logic [W-1:0] a_o,
  output logic [W-1:0] b_o
);

  localparam logic [W:0] Modulus = (W + 1)'(Q);

  function automatic logic [W-1:0] add(logic [W-1:0] x, logic [W-1:0] y);
    logic [W:0] sum = {1'b0, x} + {1'b0, y};
    return W'(sum >= Modulus ? sum - Modulus : sum);
  endfunction

  function automatic logic [W-1:0] subtract(logic [W-1:0] x, logic [W-1:0] y);
    return x >= y ? x - y : x - y + W'(Q);
  endfunction

  // An odd x is made even by adding q.
  function automatic logic [W-1:0] halve(logic [W-1:0] x);
    return W'(({1'b0, x} + (x[0] ? Modulus : '0)) >> 1);
  endfunction

  logic [W-1:0] kept_q, factor_q, zeta_q;
  logic [2*W-1:0] product_q;
  logic [W-1:0] kept, twisted;
  logic inverse;

  always_ff @(posedge clk_i) begin
    kept_q <= inverse_i ? add(a_i, b_i) : a_i;
    factor_q <= inverse_i ? subtract(b_i, a_i) : b_i;
    zeta_q <= zeta_i;
    product_q <= factor_q * zeta_q;
    a_o <= inverse ? halve(kept) : add(kept, twisted);
    b_o <= inverse ? halve(twisted) : subtract(kept, twisted);
  end

  pq_montgomery #(.Q(Q), .RBits(RBits)) u_reduce (
    .clk_i,
    .t_i((W + RBits)'(product_q)),
    .r_o(twisted)
  );

  pq_delay #(.Width(W), .Cycles(4)) u_kept (.clk_i, .data_i(kept_q), .data_o(kept));
  pq_delay #(.Width(1), .Cycles(5)) u_inverse (.clk_i, .data_i(inverse_i), .data_o(inverse));

`ifdef PQ_ASSERTIONS
  default clocking @(posedge clk_i); endclocking

  // It has no valid input, so it may be given anything while its results are not wanted.
  results_are_reduced: assert property (
      a_i < W'(Q) && b_i < W'(Q) && zeta_i < W'(Q) |-> ##6 a_o < W'(Q) && b_o < W'(Q));
`endif

endmodule

`default_nettype wire
