// The sum, difference or product of two coefficients in 0..q-1, modulo q. One pair a cycle, gaps
// allowed, four cycles of latency: one to operate, and three of Barrett reduction.
// ML-KEM multiplies in pairs (pq_basemul), so for it the multiplier is left out.
`default_nettype none

module pq_pointwise #(
  parameter  int Q          = 8380417,
  parameter  int Multiplies = 1,
  localparam int W          = $clog2(Q)
) (
  input  wire          clk_i,
  input  wire          rst_i,
  input  wire          valid_i,
  // 0: a + b. 1: a - b. 2: a * b.
  input  wire  [  1:0] operation_i,
  input  wire  [W-1:0] a_i,
  input  wire  [W-1:0] b_i,
  output logic         valid_o,
  output logic [W-1:0] r_o
);

  localparam int Latency = 4;
  localparam int XBits = Multiplies != 0 ? 2 * W : W + 1;

  logic [Latency:1] valid_q;
  logic [XBits-1:0] x_q;
  logic [W-1:0] addend;

  assign addend = operation_i[0] ? W'(Q) - b_i : b_i;
  assign valid_o = valid_q[Latency];

  always_ff @(posedge clk_i) begin
    valid_q <= rst_i ? '0 : {valid_q[Latency-1:1], valid_i};
    if (Multiplies != 0 && operation_i[1]) x_q <= XBits'(a_i) * XBits'(b_i);
    else x_q <= XBits'(a_i) + XBits'(addend);
  end

  pq_barrett #(.Q(Q), .XBits(XBits)) u_reduce (.clk_i, .x_i(x_q), .r_o);

`ifdef PQ_ASSERTIONS
  default clocking @(posedge clk_i); endclocking
  default disable iff (rst_i);

  operands_are_reduced: assume property (valid_i |-> a_i < W'(Q) && b_i < W'(Q));
  operation_exists: assume property (valid_i |-> operation_i <= (Multiplies != 0 ? 2'd2 : 2'd1));
  result_is_reduced: assert property (valid_o |-> r_o < W'(Q));
`endif

endmodule

`default_nettype wire
