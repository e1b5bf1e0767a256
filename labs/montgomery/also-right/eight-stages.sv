// The longest latency, an asynchronous reset, stages that hold when idle, and results in 0..q-1.
package fq_pkg;
  typedef struct packed {
    logic valid;
    logic signed [15:0] r;
  } stage_t;

  function automatic logic signed [15:0] reduce(int t);
    shortint m = shortint'(t * 3327);
    int r = (t + m * 3329) >>> 16;
    return 16'(r < 0 ? r + 3329 : r);
  endfunction
endpackage

module fqmul import fq_pkg::*; (
  input logic clk_i, rst_i, valid_i, input logic signed [15:0] a_i, b_i,
  output logic valid_o, output logic signed [15:0] r_o
);
  stage_t stages[9];
  assign stages[0] = '{valid_i, reduce(a_i * b_i)};
  for (genvar i = 1; i <= 8; i++) begin : g_stage
    always_ff @(posedge clk_i, posedge rst_i)
      if (rst_i) stages[i] <= '0;
      else if (stages[i-1].valid) stages[i] <= #1 stages[i-1];
      else stages[i].valid <= 1'b0;
  end
  assign {valid_o, r_o} = stages[8];
endmodule
