// Keccak at a round a cycle, between two buffers, so that a block costs just its 24 rounds. The
// next block is added during the last round. A squeezed block is copied out during the next
// permutation's first round, and leaves at a lane a cycle.
`default_nettype none

module pq_core_sponge
  import pq_core_pkg::*;
(
  input  wire                        clk_i,
  input  wire                        rst_i,
  input  wire                        block_valid_i,
  output logic                       block_taken_o,
  input  wire pq_keccak_pkg::state_t block_i,
  input  wire ending_e               ending_i,
  input  wire rate_e                 rate_i,
  input  wire                  [6:0] out_lanes_i,
  output logic                       valid_o,
  input  wire                        ready_i,
  output lane_t                      lane_o,
  // Ends a squeeze that has no length.
  input  wire                        enough_i,
  output logic                       works_o
);

  localparam int Rounds = 24;

  typedef enum logic [1:0] {Empty, Permuting, Offering} phase_e;

  phase_e phase_q;
  pq_keccak_pkg::state_t state_q, after_round;
  lane_t [24:0] squeezed_q;
  lane_t constants[Rounds], constant_q;
  logic [6:0] owed_q;
  logic [4:0] round_q, round_d, rate_q, unread_q, index_q;
  logic is_absorbing_q, is_endless_q, copies, owes_more, sends;
  // These reach every bit of the state, so each has a register of its own.
  logic is_empty_q, needs_block_q;

  for (genvar round = 0; round < Rounds; round++) begin : g_constant
    localparam lane_t Constant = pq_keccak_pkg::round_constant(round);
    assign constants[round] = Constant;
  end

  pq_keccak_round u_round (.state_i(state_q), .rc_i(constant_q), .state_o(after_round));

  assign block_taken_o = needs_block_q && block_valid_i;
  assign copies = phase_q == Offering && unread_q == '0;
  assign owes_more = is_endless_q || owed_q > 7'(rate_q);
  assign works_o = phase_q == Permuting ? !needs_block_q || block_valid_i : copies && owes_more;
  assign round_d = !works_o ? round_q : round_q == 5'(Rounds - 1) ? '0 : round_q + 1'b1;

  always_ff @(posedge clk_i) begin
    if (works_o || block_taken_o) begin
      state_q <= (is_empty_q ? '0 : after_round) ^ (needs_block_q ? block_i : '0);
    end
    if (copies) squeezed_q <= state_q;
  end

  always_ff @(posedge clk_i) begin
    round_q <= round_d;
    constant_q <= constants[round_d];
    if (works_o && round_q == 5'(Rounds - 2)) needs_block_q <= is_absorbing_q;
    if (works_o && round_q == 5'(Rounds - 1)) phase_q <= Offering;
    if (copies) begin
      phase_q <= owes_more ? Permuting : Empty;
      {is_empty_q, needs_block_q} <= {2{!owes_more}};
      owed_q <= owed_q - 7'(rate_q);
    end
    if (block_taken_o) begin
      phase_q <= ending_i == Export ? Offering : Permuting;
      {is_empty_q, needs_block_q, is_absorbing_q} <= {2'b00, ending_i == More};
      {owed_q, is_endless_q} <= {out_lanes_i, out_lanes_i == '0};
      rate_q <= ending_i == Export ? lanes_in(Rate25) : lanes_in(rate_i);
    end
    if (rst_i || enough_i) begin
      phase_q <= Empty;
      {is_empty_q, needs_block_q, round_q} <= {2'b11, 5'd0};
      constant_q <= constants[0];
    end
  end

  assign sends = unread_q != '0 && (!valid_o || ready_i);

  always_ff @(posedge clk_i) begin
    valid_o <= sends || (valid_o && !ready_i);
    if (sends) begin
      lane_o <= squeezed_q[index_q];
      {index_q, unread_q} <= {index_q + 1'b1, unread_q - 1'b1};
    end
    if (copies) {index_q, unread_q} <= {5'd0, owes_more ? rate_q : owed_q[4:0]};
    if (rst_i || enough_i) {valid_o, unread_q} <= '0;
  end

`ifdef PQ_ASSERTIONS
  default clocking @(posedge clk_i); endclocking
  default disable iff (rst_i);

  block_waits: assume property (block_valid_i && !block_taken_o |=> block_valid_i);
  enough_ends_an_endless_squeeze: assume property (enough_i |-> is_endless_q && !block_taken_o);
  round_exists: assert property (round_q < 5'(Rounds));
  lane_is_in_the_state: assert property (sends |-> index_q < 5'd25);
  output_waits: assert property (valid_o && !ready_i && !enough_i |=> valid_o && $stable(lane_o));
`endif

endmodule

`default_nettype wire
