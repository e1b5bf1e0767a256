// Plays pq_shell's words to a design that works in its own memory: it writes every index, starts
// the design, and after done_o reads every index back, allowing two cycles for each. Then it takes
// the next words. Only the cycles after the start count, done_o's included.
`default_nettype none

module pq_memory_player #(
  parameter int IndexBits = 8
) (
  input  wire                  clk_i,
  input  wire                  rst_i,
  input  wire                  in_valid_i,
  output logic                 in_ready_o,
  output logic                 out_valid_o,
  output logic                 busy_o,
  output logic                 write_o,
  output logic [IndexBits-1:0] index_o,
  output logic                 start_o,
  input  wire                  done_i
);

  typedef enum logic [1:0] {Load, Start, Work, Read} phase_e;

  phase_e phase_q;
  logic [1:0] waited_q;
  logic has_waited;

  assign has_waited = waited_q == 2'd2;
  assign in_ready_o = phase_q == Load;
  assign write_o = in_ready_o && in_valid_i;
  assign start_o = phase_q == Start && has_waited;
  assign busy_o = phase_q == Work;
  assign out_valid_o = phase_q == Read && has_waited;

  always_ff @(posedge clk_i) begin
    waited_q <= (phase_q == Start || phase_q == Read) && !has_waited ? waited_q + 1'b1 : '0;
    if (write_o || out_valid_o) index_o <= index_o + 1'b1;
    case (phase_q)
      Load: if (write_o && &index_o) phase_q <= Start;
      Start: if (start_o) phase_q <= Work;
      Work: if (done_i) phase_q <= Read;
      default: if (out_valid_o && &index_o) phase_q <= Load;
    endcase
    if (rst_i) begin
      phase_q <= Load;
      index_o <= '0;
    end
  end

`ifdef PQ_ASSERTIONS
  default clocking @(posedge clk_i); endclocking
  default disable iff (rst_i);

  starts_on_a_full_memory: assert property (start_o |-> index_o == '0 && !write_o);
  read_has_two_cycles: assert property (out_valid_o |-> index_o == $past(index_o, 2));
`endif

endmodule

`default_nettype wire
