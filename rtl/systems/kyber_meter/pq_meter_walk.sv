// One pass through a pipeline. After start_i, step_o counts from 0 to last_i, a step a cycle.
// Each step comes out again Latency cycles later, with write_o. done_o marks the last of those.
`default_nettype none

module pq_meter_walk #(
  parameter int Latency = 6
) (
  input  wire        clk_i,
  input  wire        rst_i,
  input  wire        start_i,
  input  wire  [8:0] last_i,
  output logic [8:0] step_o,
  output logic       write_o,
  output logic [8:0] write_step_o,
  output logic       done_o
);

  logic [Latency:0] valid_q;

  assign write_o = valid_q[Latency];
  assign done_o = write_o && write_step_o == last_i;

  always_ff @(posedge clk_i) begin
    valid_q <= rst_i ? '0 : {valid_q[Latency-1:0], start_i || (valid_q[0] && step_o != last_i)};
    step_o <= start_i ? '0 : step_o + 9'(valid_q[0]);
    write_step_o <= start_i ? '0 : write_step_o + 9'(write_o);
  end

`ifdef PQ_ASSERTIONS
  default clocking @(posedge clk_i); endclocking
  default disable iff (rst_i);

  starts_once_drained: assume property (start_i |-> valid_q[Latency-1:0] == '0);
  length_is_held: assume property (valid_q != '0 |-> $stable(last_i));
  step_is_in_the_pass: assert property (write_o |-> write_step_o <= last_i);
`endif

endmodule

`default_nettype wire
