// A butterfly of latency 5, around the explorers' reducer.
module butterfly (
  input  wire         clk_i,
  input  wire         rst_i,
  input  wire         valid_i,
  input  wire  [11:0] a_i,
  input  wire  [11:0] b_i,
  input  wire  [11:0] zeta_i,
  output logic        valid_o,
  output logic [11:0] a_o,
  output logic [11:0] b_o
);

  localparam int Q = 3329;  // variant: q

  logic [23:0] zeta_b_q;
  logic [11:0] t, a;
  logic [ 4:0] busy_q;

  pq_barrett #(.Q(Q), .XBits(24)) reduce (.clk_i, .x_i(zeta_b_q), .r_o(t));
  pq_delay #(.Width(12), .Cycles(4)) wait_for_t (.clk_i, .data_i(a_i), .data_o(a));

  wire [12:0] sum = {1'b0, a} + {1'b0, t};
  assign valid_o = busy_q[0];

  always_ff @(posedge clk_i) begin
    zeta_b_q <= zeta_i * b_i;
    a_o <= 12'(sum < 13'(Q) ? sum : sum - 13'(Q));
    b_o <= a < t ? a - t + 12'(Q) : a - t;
    busy_q <= rst_i ? 5'd0 : {valid_i, busy_q[4:1]};
  end

endmodule
