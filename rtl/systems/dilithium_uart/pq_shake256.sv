// SHAKE256 with HLS ports: inlen bytes in, and then outlen bytes out, each marked by
// output_r_ap_vld. Both lengths are taken at the start. input_r_ap_ack marks each cycle that takes
// a byte; the paper lists no such port, but without it the next byte could not be asked for.
`default_nettype none

module pq_shake256 (
  input  wire         ap_clk,
  input  wire         ap_rst,
  input  wire         ap_start,
  output logic        ap_done,
  output logic        ap_idle,
  output logic        ap_ready,
  input  wire  [ 7:0] input_r,
  output logic        input_r_ap_ack,
  input  wire  [63:0] inlen,
  input  wire  [63:0] outlen,
  output logic [ 7:0] output_r,
  output logic        output_r_ap_vld
);

  logic [63:0] to_take_q, to_give_q;
  logic running_q, ended, wants_byte, has_byte;

  assign ended = to_take_q == '0;
  assign input_r_ap_ack = running_q && !ended && wants_byte;
  assign ap_done = running_q && ended && to_give_q == '0;
  assign output_r_ap_vld = running_q && has_byte && !ap_done;
  assign ap_idle = !running_q && !ap_start;
  assign ap_ready = ap_done;

  pq_byte_sponge u_sponge (
    .clk_i      (ap_clk),
    .rst_i      (ap_rst),
    .start_i    (ap_start && !running_q),
    .in_valid_i (input_r_ap_ack),
    .in_ready_o (wants_byte),
    .in_data_i  (input_r),
    .ended_i    (ended),
    .out_valid_o(has_byte),
    .out_ready_i(output_r_ap_vld),
    .out_data_o (output_r)
  );

  always_ff @(posedge ap_clk) begin
    running_q <= !ap_rst && (running_q ? !ap_done : ap_start);
    to_take_q <= running_q ? to_take_q - 64'(input_r_ap_ack) : inlen;
    to_give_q <= running_q ? to_give_q - 64'(output_r_ap_vld) : outlen;
  end

`ifdef PQ_ASSERTIONS
  default clocking @(posedge ap_clk); endclocking
  default disable iff (ap_rst);

  output_follows_input: assert property (output_r_ap_vld |-> ended && to_give_q != '0);
  done_is_a_pulse: assert property (ap_done |=> !ap_done);
`endif

endmodule

`default_nettype wire
