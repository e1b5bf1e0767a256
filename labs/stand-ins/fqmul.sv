// Montgomery's multiplier: r is a * b / 2^16 modulo Q, with |r| < Q, three cycles later.
module fqmul (
  input  wire                clk_i,
  input  wire                rst_i,
  input  wire                valid_i,
  input  wire  signed [15:0] a_i,
  input  wire  signed [15:0] b_i,
  output logic               valid_o,
  output logic signed [15:0] r_o
);

  localparam logic signed [15:0] Q = 3329;  // variant: q
  localparam logic signed [15:0] QInv = -3327;  // variant: q_inverse

  logic signed [31:0] product_q, waiting_q;
  logic signed [15:0] multiple_q;
  logic [1:0] busy_q;

  wire signed [31:0] divisible = waiting_q - Q * multiple_q;

  always_ff @(posedge clk_i) begin
    product_q <= b_i * a_i;
    waiting_q <= product_q;
    multiple_q <= QInv * product_q[15:0];
    r_o <= divisible[31:16];
    {valid_o, busy_q} <= rst_i ? 3'd0 : {busy_q, valid_i};
  end

endmodule
