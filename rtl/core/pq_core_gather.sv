// Closes the gaps that rejection leaves: up to four half words a cycle in, and whole rows out.
//   1. move the kept halves together
//   2. put them in a ring of eight, after the last
`default_nettype none

module pq_core_gather
  import pq_core_pkg::*;
(
  input  wire             clk_i,
  input  wire             clear_i,
  input  wire       [3:0] keeps_i,
  input  wire [3:0][11:0] halves_i,
  output logic            valid_o,
  output row_t            row_o
);

  logic [3:0][11:0] dense, dense_q, early_q;
  logic [7:0][11:0] ring_q;
  logic [2:0] count_q, fill_q, fill_d;
  logic has_early_q;

  always_comb begin
    dense = halves_i;
    for (int at = 2; at >= 0; at--) begin
      for (int above = at; above < 3; above++) if (!keeps_i[at]) dense[above] = dense[above+1];
    end
  end

  assign fill_d = fill_q + count_q;
  // The ring's first four are copied as they fill, since the next row may follow at once.
  assign row_o = {ring_q[7:4], early_q};

  always_ff @(posedge clk_i) begin
    dense_q <= dense;
    count_q <= ones_in(keeps_i);
    for (int at = 0; at < 8; at++) begin
      if (3'(at) - fill_q < count_q) ring_q[at] <= dense_q[2'(at)-fill_q[1:0]];
    end
    fill_q <= fill_d;
    has_early_q <= !fill_q[2] && fill_d[2];
    valid_o <= fill_q[2] && !fill_d[2];
    if (has_early_q) early_q <= ring_q[3:0];
    if (clear_i) {count_q, fill_q, valid_o} <= '0;
  end

endmodule

`default_nettype wire
