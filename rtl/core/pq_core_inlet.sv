// The words of one packet. Past its last word come zeros that are marked as last, so that whatever
// reads a packet comes to an end, and taking one of those is the fault CutOff.
`default_nettype none

module pq_core_inlet
  import pq_core_pkg::*;
(
  input  wire        clk_i,
  input  wire        rst_i,
  input  wire        restart_i,
  input  wire        in_valid_i,
  output logic       in_ready_o,
  input  wire lane_t in_data_i,
  input  wire        in_last_i,
  output logic       valid_o,
  input  wire        ready_i,
  output lane_t      word_o,
  output logic       is_last_o,
  output logic       has_ended_o,
  output fault_e     fault_o
);

  lane_t head;
  logic has_head, is_head_last, has_room, takes, is_past_q;

  pq_core_queue #(.Width(65)) u_queue (
    .clk_i,
    .rst_i,
    .push_i    (in_valid_i && in_ready_o),
    .data_i    ({in_last_i, in_data_i}),
    .has_room_o(has_room),
    .valid_o   (has_head),
    .pop_i     (takes && has_head && !is_past_q),
    .data_o    ({is_head_last, head})
  );

  assign in_ready_o = has_room && !rst_i;
  assign takes = !valid_o || ready_i;
  assign fault_o = has_ended_o && ready_i ? CutOff : NoFault;

  always_ff @(posedge clk_i) begin
    if (takes) begin
      word_o <= is_past_q ? '0 : head;
      {valid_o, is_last_o} <= is_past_q ? 2'b11 : {has_head, is_head_last};
      has_ended_o <= is_past_q;
      if (has_head && is_head_last) is_past_q <= 1'b1;
    end
    if (rst_i || restart_i) {valid_o, is_past_q, has_ended_o} <= '0;
  end

`ifdef PQ_ASSERTIONS
  default clocking @(posedge clk_i); endclocking
  default disable iff (rst_i);

  restarts_past_the_end: assume property (restart_i |-> has_ended_o);
  zeros_follow_the_end: assert property (has_ended_o |-> valid_o && is_last_o && word_o == '0);
  output_waits: assert property (
      valid_o && !ready_i && !restart_i |=> valid_o && $stable({is_last_o, word_o}));
`endif

endmodule

`default_nettype wire
