// SamplePolyCBD (FIPS 203, Algorithm 8): 64 * eta bytes in, 256 coefficients in 0..q-1 out.
// start_i takes eta, 2 or 3. The first byte can enter in the next cycle, and from the cycle after
// that a coefficient leaves in every cycle, whatever the bytes are. done_o then stays high.
`default_nettype none

module pq_cbd #(
  parameter  int Q = 3329,
  localparam int W = $clog2(Q)
) (
  input  wire          clk_i,
  input  wire          rst_i,
  input  wire          start_i,
  input  wire  [  1:0] eta_i,
  input  wire          in_valid_i,
  output logic         in_ready_o,
  input  wire  [  7:0] in_data_i,
  output logic         out_valid_o,
  input  wire          out_ready_i,
  output logic [W-1:0] out_data_o,
  output logic         done_o
);

  logic [1:0] eta_q, x, y;
  logic [7:0] bytes_left_q;
  logic [8:0] index_q;
  logic [5:0] bits;
  logic has_room;

  assign in_ready_o = has_room && bytes_left_q != '0;
  assign done_o = index_q[8];

  pq_bit_buffer #(.InBits(8), .OutBits(6)) u_bits (
    .clk_i,
    .clear_i   (rst_i || start_i),
    .in_valid_i(in_valid_i && in_ready_o),
    .in_ready_o(has_room),
    .in_data_i,
    .take_i    ({eta_q, 1'b0}),
    .out_valid_o,
    .out_ready_i,
    .out_data_o(bits)
  );

  function automatic logic [1:0] heads(logic [2:0] coins);
    return 2'(coins[0]) + 2'(coins[1]) + 2'(coins[2]);
  endfunction

  assign x = heads(eta_q == 2'd3 ? bits[2:0] : {1'b0, bits[1:0]});
  assign y = heads(eta_q == 2'd3 ? bits[5:3] : {1'b0, bits[3:2]});
  assign out_data_o = W'(x) - W'(y) + (x < y ? W'(Q) : '0);

  always_ff @(posedge clk_i) begin
    if (rst_i || start_i) begin
      eta_q <= rst_i ? 2'd2 : eta_i;
      bytes_left_q <= rst_i ? '0 : {eta_i, 6'd0};
      index_q <= '0;
    end else begin
      if (in_valid_i && in_ready_o) bytes_left_q <= bytes_left_q - 1'b1;
      if (out_valid_o && out_ready_i) index_q <= index_q + 1'b1;
    end
  end

`ifdef PQ_ASSERTIONS
  default clocking @(posedge clk_i); endclocking
  default disable iff (rst_i);

  eta_exists: assume property (start_i |-> eta_i inside {2, 3});
  nothing_is_left_over: assert property (done_o |-> !in_ready_o && !out_valid_o);
  output_waits: assert property (
      out_valid_o && !out_ready_i && !start_i |=> out_valid_o && $stable(out_data_o));
`endif

endmodule

`default_nettype wire
