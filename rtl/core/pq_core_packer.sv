// Joins groups of an even number of bits, up to 48, into lanes, and writes them to places in a row.
// A group is turned to where it belongs in one cycle, and added to the lane in the next.
`default_nettype none

module pq_core_packer
  import pq_core_pkg::*;
(
  input  wire         clk_i,
  input  wire         rst_i,
  input  wire         begin_i,
  input  wire place_t at_i,
  // With no pairs of bits, bits_i is zero.
  input  wire   [4:0] pairs_i,
  input  wire  [47:0] bits_i,
  output logic        write_o,
  output place_t      place_o,
  output lane_t       lane_o
);

  lane_t turned_q, partial_q, spilled;
  logic [31:0] is_below_q;
  logic [4:0] fill_q;
  logic completes_q;

  for (genvar at = 0; at < 64; at++) begin : g_bit
    assign spilled[at] = turned_q[at] && is_below_q[at/2];
  end

  always_ff @(posedge clk_i) begin
    turned_q <= 64'({2{64'(bits_i)}} << {fill_q, 1'b0} >> 64);
    is_below_q <= ~(32'hffffffff << fill_q);
    {completes_q, fill_q} <= 6'(fill_q) + 6'(pairs_i);
    partial_q <= completes_q ? spilled : partial_q | turned_q;
    {write_o, lane_o} <= {completes_q, partial_q | turned_q & ~spilled};
    if (write_o) place_o <= place_o + 1'b1;
    if (begin_i) {place_o, fill_q, partial_q} <= {at_i, 5'd0, 64'd0};
    if (rst_i) {completes_q, write_o} <= '0;
  end

`ifdef PQ_ASSERTIONS
  default clocking @(posedge clk_i); endclocking
  default disable iff (rst_i);

  group_fits: assume property (pairs_i <= 5'd24);
  spare_bits_are_zero: assume property (bits_i >> {pairs_i, 1'b0} == '0);
  begins_once_drained: assume property (begin_i |-> pairs_i == '0 && !completes_q);
`endif

endmodule

`default_nettype wire
