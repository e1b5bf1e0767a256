// ML-DSA's rounding and hints (FIPS 204, Algorithms 35 to 40), on values in 0..q-1. One coefficient
// a cycle, gaps allowed, four cycles of latency: one to add z, two to decompose, one to choose.
//   operation 0: Power2Round(r)    1: Decompose(r)    2: MakeHint(z, r)    3: UseHint(z, r)
// The last two answer on high_o.
`default_nettype none

module pq_round (
  input  wire         clk_i,
  input  wire         rst_i,
  input  wire         valid_i,
  input  wire  [ 1:0] operation_i,
  // gamma2 is (q - 1) / 32 if this is high, and (q - 1) / 88 if not.
  input  wire         wide_i,
  input  wire  [22:0] r_i,
  input  wire  [22:0] z_i,
  output logic        valid_o,
  output logic [ 9:0] high_o,
  output logic [22:0] low_o
);

  localparam logic [23:0] Q = 24'd8380417;
  localparam int Latency = 4;

  logic [Latency:1] valid_q;
  logic [23:0] sum;
  logic [22:0] r_q, moved_q, r, small_part;
  logic [9:0] rounded;
  logic [5:0] high, moved_high, top, stepped;
  logic signed [19:0] low, unused_moved_low;
  logic [1:0] operation;
  logic wide_q, wide, hint;

  pq_decompose u_own (.clk_i, .wide_i(wide_q), .r_i(r_q), .high_o(high), .low_o(low));

  pq_decompose u_moved (
    .clk_i,
    .wide_i(wide_q),
    .r_i   (moved_q),
    .high_o(moved_high),
    .low_o (unused_moved_low)
  );

  pq_delay #(.Width(27), .Cycles(3)) u_inputs (
    .clk_i,
    .data_i({operation_i, wide_i, z_i[0], r_i}),
    .data_o({operation, wide, hint, r})
  );

  assign sum = 24'(r_i) + 24'(z_i);
  assign rounded = 10'((r + 23'd4095) >> 13);
  assign small_part = operation == 2'd0 ? r - {rounded, 13'd0} : 23'(low);
  assign top = wide ? 6'd15 : 6'd43;
  // A low part of zero steps down.
  assign stepped = low > 0 ? (high == top ? '0 : high + 1'b1) : (high == '0 ? top : high - 1'b1);
  assign valid_o = valid_q[Latency];

  always_ff @(posedge clk_i) begin
    valid_q <= rst_i ? '0 : {valid_q[Latency-1:1], valid_i};
    {wide_q, r_q} <= {wide_i, r_i};
    moved_q <= 23'(sum >= Q ? sum - Q : sum);
    low_o <= small_part[22] ? small_part + 23'(Q) : small_part;
    case (operation)
      2'd0: high_o <= rounded;
      2'd1: high_o <= 10'(high);
      2'd2: high_o <= 10'(high != moved_high);
      2'd3: high_o <= {4'd0, hint ? stepped : high};
    endcase
  end

`ifdef PQ_ASSERTIONS
  default clocking @(posedge clk_i); endclocking
  default disable iff (rst_i);

  r_is_reduced: assume property (valid_i |-> r_i < 23'(Q));
  z_is_reduced: assume property (valid_i && operation_i == 2'd2 |-> z_i < 23'(Q));
  low_part_is_reduced: assert property (valid_o |-> low_o < 23'(Q));
`endif

endmodule

`default_nettype wire
