// The loop of SampleNTT (FIPS 203, Algorithm 7). Three bytes enter at a time, and in each cycle one
// candidate is cut from them: it leaves if it is below q, and is dropped if not. So the time
// depends on the bytes, which is safe only because they are public. ML-DSA's take 24 bits each.
//
// start_i takes how many values are wanted; done_o is high once they have left. empty_o says that
// more bytes are needed.
`default_nettype none

module pq_reject #(
  parameter  int Q             = 3329,
  parameter  int CandidateBits = 12,
  localparam int W             = $clog2(Q)
) (
  input  wire          clk_i,
  input  wire          rst_i,
  input  wire          start_i,
  input  wire  [  8:0] wanted_i,
  input  wire          in_valid_i,
  output logic         in_ready_o,
  input  wire  [ 23:0] in_data_i,
  output logic         out_valid_o,
  input  wire          out_ready_i,
  output logic [W-1:0] out_data_o,
  output logic         empty_o,
  output logic         done_o
);

  logic [8:0] wanted_q;
  logic [CandidateBits-1:0] bits;
  logic has_room, has_bits, judging, fits, unused_high_bits;

  pq_bit_buffer #(.InBits(24), .OutBits(CandidateBits)) u_bits (
    .clk_i,
    .clear_i    (rst_i || start_i),
    .in_valid_i (in_valid_i && in_ready_o),
    .in_ready_o (has_room),
    .in_data_i,
    .take_i     ($clog2(CandidateBits + 1)'(CandidateBits)),
    .out_valid_o(has_bits),
    .out_ready_i(judging && (out_ready_i || !fits)),
    .out_data_o (bits)
  );

  assign out_data_o = bits[W-1:0];
  assign unused_high_bits = bits[CandidateBits-1];
  assign fits = out_data_o < W'(Q);
  assign judging = has_bits && !done_o;
  assign out_valid_o = judging && fits;
  assign in_ready_o = has_room && !done_o;
  assign empty_o = !has_bits;
  assign done_o = wanted_q == '0;

  always_ff @(posedge clk_i) begin
    if (rst_i) wanted_q <= '0;
    else if (start_i) wanted_q <= wanted_i;
    else if (out_valid_o && out_ready_i) wanted_q <= wanted_q - 1'b1;
  end

`ifdef PQ_ASSERTIONS
  default clocking @(posedge clk_i); endclocking
  default disable iff (rst_i);

  stays_done: assert property (done_o && !start_i |=> done_o);
  output_waits: assert property (
      out_valid_o && !out_ready_i && !start_i |=> out_valid_o && $stable(out_data_o));
`endif

endmodule

`default_nettype wire
