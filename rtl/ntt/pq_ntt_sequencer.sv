// The three loops of FIPS 203's Algorithms 9 and 10, as two counters. A layer pairs coefficients
// that are len = 2^log_len_o apart. In each cycle with issue_o high, butterflies first_o to
// first_o + Butterflies - 1 of that layer enter the pipeline.
//
// A layer may start while the one before is still in the pipeline: butterfly i needs nothing later
// than butterfly i + len of that layer, for the shorter len of the two. At n = 256 this was written
// long ago. At toy sizes it was not, and the sequencer waits for just the missing cycles.
`default_nettype none

module pq_ntt_sequencer #(
  parameter  int LogN        = 8,
  parameter  int Layers      = 7,
  parameter  int Butterflies = 1,
  // Cycles from issuing a butterfly to issuing one that reads its result.
  parameter  int Turnaround  = 8,
  localparam int LogLenBits  = $clog2(LogN)
) (
  input  wire                   clk_i,
  input  wire                   rst_i,
  input  wire                   start_i,
  input  wire                   inverse_i,
  output logic                  inverse_o,
  output logic                  issue_o,
  output logic                  last_o,
  output logic [LogLenBits-1:0] log_len_o,
  output logic [      LogN-2:0] first_o
);

  localparam int PerLayer = 2 ** (LogN - 1);
  localparam logic [LogLenBits-1:0] Widest = LogLenBits'(LogN - 1);
  localparam logic [LogLenBits-1:0] Narrowest = LogLenBits'(LogN - Layers);
  localparam int StallBits = $clog2(Turnaround + 1);

  function automatic logic [StallBits-1:0] stall_for(int log_len);
    int head_start = PerLayer / Butterflies - (2 ** log_len) / Butterflies;
    return head_start >= Turnaround ? '0 : StallBits'(Turnaround - head_start);
  endfunction

  logic running_q, layer_ends;
  logic [StallBits-1:0] stall_q, stall_d;
  logic [LogLenBits-1:0] next_log_len;

  assign issue_o = running_q && stall_q == '0;
  assign layer_ends = first_o == (LogN - 1)'(PerLayer - Butterflies);
  assign last_o = issue_o && layer_ends && log_len_o == (inverse_o ? Widest : Narrowest);
  assign next_log_len = inverse_o ? log_len_o + 1'b1 : log_len_o - 1'b1;

  always_comb begin
    stall_d = '0;
    for (int shorter = 0; shorter < LogN - 1; shorter++) begin
      if ((inverse_o ? log_len_o : next_log_len) == LogLenBits'(shorter)) begin
        stall_d = stall_for(shorter);
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      running_q <= 1'b0;
    end else if (start_i) begin
      running_q <= 1'b1;
      stall_q <= '0;
      inverse_o <= inverse_i;
      log_len_o <= inverse_i ? Narrowest : Widest;
      first_o <= '0;
    end else if (last_o) begin
      running_q <= 1'b0;
    end else if (issue_o) begin
      first_o <= first_o + (LogN - 1)'(Butterflies);
      if (layer_ends) begin
        log_len_o <= next_log_len;
        stall_q <= stall_d;
      end
    end else if (running_q) begin
      stall_q <= stall_q - 1'b1;
    end
  end

`ifdef PQ_ASSERTIONS
  default clocking @(posedge clk_i); endclocking
  default disable iff (rst_i);

  starts_when_idle: assume property (start_i |-> !running_q);
  layer_exists: assert property (issue_o |-> 32'(LogLenBits'(Widest - log_len_o)) < Layers);
`endif

endmodule

`default_nettype wire
