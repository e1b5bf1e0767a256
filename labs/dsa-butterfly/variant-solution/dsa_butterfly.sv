// The solution's seven stages for q = 2^23 - 2^High - 2^Low + 1, and then as many stages of delay
// as make up the latency.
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

  localparam int Latency = 0;  // variant: latency
  localparam logic [23:0] Q = 8380417;  // variant: q
  localparam int Powers = 2 ** 23 + 1 - int'(Q);
  localparam int High = $clog2(Powers) - 1, Low = $clog2(Powers - 2 ** High);

  function automatic logic [22:0] below_q(input logic [23:0] x);
    return 23'(x >= Q ? x - Q : x);
  endfunction

  function automatic logic [22:0] plus(input logic [22:0] x, input logic [22:0] y);
    return below_q(24'(x) + 24'(y));
  endfunction

  function automatic logic [22:0] minus(input logic [22:0] x, input logic [22:0] y);
    return 23'(x < y ? 24'(x) + Q - 24'(y) : 24'(x) - 24'(y));
  endfunction

  // For every variant, a product falls below 2^39, then 2^31, and then 2q.
  function automatic logic [38:0] fold(input logic [45:0] x);
    return (39'(x[45:23]) << High) + (39'(x[45:23]) << Low) - 39'(x[45:23]) + 39'(x[22:0]);
  endfunction

  logic [22:0] factor_q, zeta_q, t_q;
  logic [39:0] low_q;
  logic [28:0] high_q;
  logic [45:0] product, results_d;
  logic [38:0] once_q;
  logic [30:0] twice_q;
  logic [23:0] thrice_q;
  logic [5:0][22:0] a_q;
  logic [5:0] inverse_q;
  logic [Latency:7][45:0] results_q;
  logic [Latency:1] valid_q;

  assign product = {high_q, 17'd0} + 46'(low_q);
  assign results_d = inverse_q[5] ? {a_q[5], t_q} : {plus(a_q[5], t_q), minus(a_q[5], t_q)};

  always_ff @(posedge clk_i) begin
    factor_q <= inverse_i ? minus(a_i, b_i) : b_i;
    zeta_q <= zeta_i;
    a_q <= {a_q[4:0], inverse_i ? plus(a_i, b_i) : a_i};
    low_q <= factor_q * zeta_q[16:0];
    high_q <= factor_q * zeta_q[22:17];
    once_q <= fold(product);
    twice_q <= 31'(fold(46'(once_q)));
    thrice_q <= 24'(fold(46'(twice_q)));
    t_q <= below_q(thrice_q);
    results_q <= {results_q[Latency-1:7], results_d};
    inverse_q <= {inverse_q[4:0], inverse_i};
    valid_q <= rst_i ? '0 : {valid_q[Latency-1:1], valid_i};
  end

  assign {a_o, b_o} = results_q[Latency];
  assign valid_o = valid_q[Latency];

endmodule
