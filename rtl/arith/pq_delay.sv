// Carries a value beside a pipeline: data_o is data_i, Cycles cycles later.
`default_nettype none

module pq_delay #(
  parameter int Width  = 12,
  parameter int Cycles = 2
) (
  input  wire              clk_i,
  input  wire  [Width-1:0] data_i,
  output logic [Width-1:0] data_o
);

  logic [Width-1:0] stage_q[Cycles];

  always_ff @(posedge clk_i) begin
    stage_q[0] <= data_i;
    for (int i = 1; i < Cycles; i++) stage_q[i] <= stage_q[i-1];
  end

  assign data_o = stage_q[Cycles-1];

endmodule

`default_nettype wire
