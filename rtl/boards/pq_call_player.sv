// Plays pq_shell's words to a design with start_i and done_o. Each input is held from the start
// until done_o, whose cycle has the output. The cycles after the start count, done_o's included.
`default_nettype none

module pq_call_player (
  input  wire  clk_i,
  input  wire  rst_i,
  input  wire  in_valid_i,
  output logic in_ready_o,
  output logic out_valid_o,
  output logic busy_o,
  output logic start_o,
  input  wire  done_i
);

  assign start_o = in_valid_i && !busy_o;
  assign out_valid_o = busy_o && done_i;
  assign in_ready_o = out_valid_o;

  always_ff @(posedge clk_i) busy_o <= !rst_i && (busy_o ? !done_i : start_o);

`ifdef PQ_ASSERTIONS
  default clocking @(posedge clk_i); endclocking
  default disable iff (rst_i);

  input_is_held: assume property (busy_o |-> in_valid_i);
  starts_once_a_call: assert property (start_o |=> !start_o);
`endif

endmodule

`default_nettype wire
