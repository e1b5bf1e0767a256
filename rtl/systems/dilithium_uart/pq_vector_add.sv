// w = u + v over 2,048 words, which is eight polynomials, with HLS ports and one word a cycle.
// As in the paper and in the reference C code, the sums are not reduced modulo q.
`default_nettype none

module pq_vector_add (
  input  wire         ap_clk,
  input  wire         ap_rst,
  input  wire         ap_start,
  output logic        ap_done,
  output logic        ap_idle,
  output logic        ap_ready,
  output logic [10:0] u_address0,
  output logic        u_ce0,
  input  wire  [31:0] u_q0,
  output logic [10:0] v_address0,
  output logic        v_ce0,
  input  wire  [31:0] v_q0,
  output logic [10:0] w_address0,
  output logic        w_ce0,
  output logic        w_we0,
  output logic [31:0] w_d0
);

  logic is_waiting;

  assign is_waiting = !u_ce0 && !w_we0 && !ap_done;
  assign {v_address0, v_ce0, w_ce0} = {u_address0, u_ce0, w_we0};
  assign w_d0 = u_q0 + v_q0;
  assign ap_idle = is_waiting && !ap_start;
  assign ap_ready = ap_done;

  always_ff @(posedge ap_clk) begin
    u_address0 <= u_ce0 ? u_address0 + 1'b1 : '0;
    w_address0 <= u_address0;
    if (ap_rst) begin
      {u_ce0, w_we0, ap_done} <= '0;
    end else begin
      u_ce0 <= is_waiting ? ap_start : u_ce0 && !(&u_address0);
      w_we0 <= u_ce0;
      ap_done <= w_we0 && !u_ce0;
    end
  end

`ifdef PQ_ASSERTIONS
  default clocking @(posedge ap_clk); endclocking
  default disable iff (ap_rst);

  begins_at_the_first_word: assert property (is_waiting && ap_start |=> u_ce0 && u_address0 == '0);
  done_follows_the_last_word: assert property (ap_done |-> $past(w_we0 && &w_address0));
`endif

endmodule

`default_nettype wire
