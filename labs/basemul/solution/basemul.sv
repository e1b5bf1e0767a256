// A register beside the table, two rows of fqmuls, and a correction. Every value passes through one
// fqmul of each row, so their latency does not matter.
module basemul #(
  localparam int W = 12  // variant: bits
) (
  input  wire          clk_i,
  input  wire          rst_i,
  input  wire          valid_i,
  input  wire  [  6:0] pair_i,
  input  wire  [W-1:0] a0_i,
  input  wire  [W-1:0] a1_i,
  input  wire  [W-1:0] b0_i,
  input  wire  [W-1:0] b1_i,
  output logic         valid_o,
  output logic [W-1:0] c0_o,
  output logic [W-1:0] c1_o
);

  localparam logic signed [15:0] Q = 3329;  // variant: q
  localparam int R = 65536 % 32'(Q);
  localparam logic signed [15:0] R2 = 16'(R * R % 32'(Q));
  localparam logic signed [15:0] R3 = 16'(R * R2 % 32'(Q));

  logic signed [15:0] a0_q, a1_q, b0_q, b1_q;
  logic [W-1:0] zeta;
  logic is_odd_q, valid_q;

  ntt_zetas u_zetas (.clk_i, .i_i({1'b1, pair_i[6:1]}), .zeta_o(zeta));

  always_ff @(posedge clk_i) begin
    {a0_q, a1_q, b0_q, b1_q} <= {16'(a0_i), 16'(a1_i), 16'(b0_i), 16'(b1_i)};
    is_odd_q <= pair_i[0];
    valid_q <= valid_i && !rst_i;
  end

  // Gamma is zeta or its negative. The sign goes on the constant, where it needs no subtraction.
  wire signed [15:0] factor = is_odd_q ? -R3 : R3;

  // The first row gives each product divided by R, and gamma times R^2.
  logic signed [15:0] p00, p01, p10, p11, gamma_r2;
  logic halfway;

  fqmul u_00 (.clk_i, .rst_i, .valid_i(valid_q), .a_i(a0_q), .b_i(b0_q), .valid_o(), .r_o(p00));
  fqmul u_01 (.clk_i, .rst_i, .valid_i(valid_q), .a_i(a0_q), .b_i(b1_q), .valid_o(), .r_o(p01));
  fqmul u_10 (.clk_i, .rst_i, .valid_i(valid_q), .a_i(a1_q), .b_i(b0_q), .valid_o(), .r_o(p10));
  fqmul u_11 (.clk_i, .rst_i, .valid_i(valid_q), .a_i(a1_q), .b_i(b1_q), .valid_o(), .r_o(p11));
  fqmul u_gamma (
    .clk_i, .rst_i, .valid_i(valid_q), .a_i(16'(zeta)), .b_i(factor),
    .valid_o(halfway), .r_o(gamma_r2)
  );

  // The second row takes the factors out.
  logic signed [15:0] low, wrapped, middle;
  logic is_back;

  fqmul u_low (.clk_i, .rst_i, .valid_i(halfway), .a_i(p00), .b_i(R2), .valid_o(), .r_o(low));
  fqmul u_wrapped (
    .clk_i, .rst_i, .valid_i(halfway), .a_i(p11), .b_i(gamma_r2), .valid_o(), .r_o(wrapped)
  );
  fqmul u_middle (
    .clk_i, .rst_i, .valid_i(halfway), .a_i(p01 + p10), .b_i(R2), .valid_o(is_back), .r_o(middle)
  );

  // From -Q < x < Q to 0 <= x < Q.
  function automatic logic signed [15:0] lifted(input logic signed [15:0] x);
    return x < 0 ? x + Q : x;
  endfunction

  // The correction has two stages, since its carry chains would otherwise limit the clock.
  logic signed [15:0] sum_q;
  logic [W-1:0] c1_q;
  logic is_summed_q;

  always_ff @(posedge clk_i) begin
    sum_q <= lifted(low) + lifted(wrapped);
    c1_q <= W'(lifted(middle));
    is_summed_q <= is_back && !rst_i;
  end

  always_ff @(posedge clk_i) begin
    c0_o <= W'(sum_q >= Q ? sum_q - Q : sum_q);
    c1_o <= c1_q;
    valid_o <= is_summed_q && !rst_i;
  end

endmodule
