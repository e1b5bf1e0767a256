// Seven stages. The inverse adds and subtracts in the first, and the forward butterfly in the last.
// Between them both use one multiplier, three folds, and a last subtraction of q.
module dsa_butterfly (
  input  wire         clk_i,
  input  wire         rst_i,
  input  wire         valid_i,
  input  wire         inverse_i,
  input  wire  [22:0] a_i,
  input  wire  [22:0] b_i,
  input  wire  [22:0] zeta_i,
  output logic        valid_o,
  output logic [22:0] a_o,
  output logic [22:0] b_o
);

  localparam logic [23:0] Q = 8380417;

  function automatic logic [22:0] below_q(input logic [23:0] x);
    return 23'(x >= Q ? x - Q : x);
  endfunction

  function automatic logic [22:0] plus(input logic [22:0] x, input logic [22:0] y);
    return below_q(24'(x) + 24'(y));
  endfunction

  function automatic logic [22:0] minus(input logic [22:0] x, input logic [22:0] y);
    return 23'(x < y ? 24'(x) + Q - 24'(y) : 24'(x) - 24'(y));
  endfunction

  // 2^23 is 2^13 - 1 modulo q. A product falls below 2^36, then 2^27, and then 2q.
  function automatic logic [35:0] fold(input logic [45:0] x);
    return {x[45:23], 13'd0} - 36'(x[45:23]) + 36'(x[22:0]);
  endfunction

  logic [22:0] factor_q, zeta_q, t_q;
  logic [39:0] low_q;
  logic [28:0] high_q;
  logic [35:0] once_q;
  logic [26:0] twice_q;
  logic [23:0] thrice_q;
  logic [5:0][22:0] a_q;
  logic [5:0] inverse_q;
  logic [6:0] valid_q;

  // The product takes two DSP slices. Adding their results in the next stage shortens the longest path.
  wire [45:0] product = {high_q, 17'd0} + 46'(low_q);

  always_ff @(posedge clk_i) begin
    factor_q <= inverse_i ? minus(a_i, b_i) : b_i;
    zeta_q <= zeta_i;
    a_q <= {a_q[4:0], inverse_i ? plus(a_i, b_i) : a_i};
    low_q <= factor_q * zeta_q[16:0];
    high_q <= factor_q * zeta_q[22:17];
    once_q <= fold(product);
    twice_q <= 27'(fold(46'(once_q)));
    thrice_q <= 24'(fold(46'(twice_q)));
    t_q <= below_q(thrice_q);
    a_o <= inverse_q[5] ? a_q[5] : plus(a_q[5], t_q);
    b_o <= inverse_q[5] ? t_q : minus(a_q[5], t_q);
    inverse_q <= {inverse_q[4:0], inverse_i};
    valid_q <= rst_i ? '0 : {valid_q[5:0], valid_i};
  end

  assign valid_o = valid_q[6];

endmodule
