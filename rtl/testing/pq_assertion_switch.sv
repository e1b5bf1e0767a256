// Lets a bench hold every assertion off until the design has been reset, since registers start
// with random bits. test_blocks.py adds it to each design, whose name it defines as PQ_TOP.
`default_nettype none

module pq_assertion_switch;

  // The bench writes this.
  /* verilator lint_off UNDRIVEN */
  bit is_on;
  /* verilator lint_on UNDRIVEN */

  always_comb begin
    if (is_on) $asserton;
    else $assertkill;
  end

endmodule

bind `PQ_TOP pq_assertion_switch u_assertions ();

`default_nettype wire
