// One polynomial of ExpandMask (FIPS 204, Algorithm 34): 256 values of c bits in, four bytes at a
// time, and gamma1 less each of them out, modulo q, where gamma1 = 2^(c-1). start_i takes c, 18 or
// 20. A coefficient leaves in every cycle, whatever the bytes are; done_o then stays high.
`default_nettype none

module pq_mask (
  input  wire         clk_i,
  input  wire         rst_i,
  input  wire         start_i,
  input  wire  [ 4:0] c_i,
  input  wire         in_valid_i,
  output logic        in_ready_o,
  input  wire  [31:0] in_data_i,
  output logic        out_valid_o,
  input  wire         out_ready_i,
  output logic [22:0] out_data_o,
  output logic        done_o
);

  localparam logic [22:0] Q = 23'd8380417;

  logic [19:0] bits;
  logic [22:0] difference;
  logic [8:0] index_q;
  logic [7:0] words_left_q;
  logic wide_q, has_room;

  pq_bit_buffer #(.InBits(32), .OutBits(20)) u_bits (
    .clk_i,
    .clear_i   (rst_i || start_i),
    .in_valid_i(in_valid_i && in_ready_o),
    .in_ready_o(has_room),
    .in_data_i,
    .take_i    (wide_q ? 5'd20 : 5'd18),
    .out_valid_o,
    .out_ready_i,
    .out_data_o(bits)
  );

  assign difference = wide_q ? 23'(2 ** 19) - 23'(bits) : 23'(2 ** 17) - 23'(bits[17:0]);
  assign out_data_o = difference[22] ? difference + Q : difference;
  assign in_ready_o = has_room && words_left_q != '0;
  assign done_o = index_q[8];

  always_ff @(posedge clk_i) begin
    if (rst_i || start_i) begin
      wide_q <= c_i == 5'd20;
      words_left_q <= rst_i ? '0 : {c_i, 3'd0};
      index_q <= '0;
    end else begin
      if (in_valid_i && in_ready_o) words_left_q <= words_left_q - 1'b1;
      if (out_valid_o && out_ready_i) index_q <= index_q + 1'b1;
    end
  end

`ifdef PQ_ASSERTIONS
  default clocking @(posedge clk_i); endclocking
  default disable iff (rst_i);

  width_exists: assume property (start_i |-> c_i inside {18, 20});
  nothing_is_left_over: assert property (done_o |-> !in_ready_o && !out_valid_o);
  output_waits: assert property (
      out_valid_o && !out_ready_i && !start_i |=> out_valid_o && $stable(out_data_o));
`endif

endmodule

`default_nettype wire
