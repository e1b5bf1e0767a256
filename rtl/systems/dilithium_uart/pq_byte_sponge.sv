// pq_sponge for a message that comes a byte at a time, and output that is wanted OutBits at a time.
// start_i begins a hash. Eight bytes take nine cycles. ended_i says that no more will come.
`default_nettype none

module pq_byte_sponge #(
  // As pq_sponge numbers them.
  parameter logic [2:0] Function = 3'd5,
  parameter int         OutBits  = 8
) (
  input  wire                clk_i,
  input  wire                rst_i,
  input  wire                start_i,
  input  wire                in_valid_i,
  output logic               in_ready_o,
  input  wire  [        7:0] in_data_i,
  input  wire                ended_i,
  output logic               out_valid_o,
  input  wire                out_ready_i,
  output logic [OutBits-1:0] out_data_o
);

  logic [7:0][7:0] word_q;
  logic [63:0] squeezed;
  logic [3:0] count_q;
  logic is_full, absorbs, has_lane, has_room;

  assign is_full = count_q[3];
  assign in_ready_o = !is_full;

  pq_sponge u_sponge (
    .clk_i,
    .rst_i,
    .start_i,
    .function_i (Function),
    .in_valid_i (is_full || ended_i),
    .in_ready_o (absorbs),
    .in_data_i  (word_q),
    .in_last_i  (!is_full),
    .in_bytes_i (count_q[2:0]),
    .out_valid_o(has_lane),
    .out_ready_i(has_room),
    .out_data_o (squeezed)
  );

  pq_bit_buffer #(.InBits(64), .OutBits(OutBits)) u_bits (
    .clk_i,
    .clear_i   (rst_i || start_i),
    .in_valid_i(has_lane),
    .in_ready_o(has_room),
    .in_data_i (squeezed),
    .take_i    ($clog2(OutBits + 1)'(OutBits)),
    .out_valid_o,
    .out_ready_i,
    .out_data_o
  );

  always_ff @(posedge clk_i) begin
    if (rst_i || start_i || (is_full && absorbs)) begin
      count_q <= '0;
    end else if (in_valid_i && in_ready_o) begin
      word_q[count_q[2:0]] <= in_data_i;
      count_q <= count_q + 1'b1;
    end
  end

`ifdef PQ_ASSERTIONS
  default clocking @(posedge clk_i); endclocking
  default disable iff (rst_i || start_i);

  no_byte_after_the_end: assume property (ended_i |-> !in_valid_i);
  word_never_overflows: assert property (count_q <= 4'd8);
  output_waits: assert property (
      out_valid_o && !out_ready_i |=> out_valid_o && $stable(out_data_o));
`endif

endmodule

`default_nettype wire
