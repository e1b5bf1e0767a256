// Keccak-f[1600] in 24 cycles: round 0 in the cycle of start_i, then one round in each cycle.
// done_o is high for the cycle after the last round.
//
// Between permutations the state is reached a lane at a time: absorb_i adds data_i to lane
// number lane_i, which data_o always shows. clear_i zeroes the state and abandons a permutation.
`default_nettype none

module pq_keccak_f1600
  import pq_keccak_pkg::*;
(
  input  wire        clk_i,
  input  wire        rst_i,
  input  wire        clear_i,
  input  wire        start_i,
  output logic       busy_o,
  output logic       done_o,
  input  wire        absorb_i,
  input  wire  [4:0] lane_i,
  input  wire lane_t data_i,
  output lane_t      data_o
);

  localparam int Rounds = 24;

  state_t state_q, after_round;
  logic [4:0] round_q;
  logic last_round;
  lane_t round_constants[Rounds];

  for (genvar round = 0; round < Rounds; round++) begin : g_constant
    localparam lane_t Constant = round_constant(round);
    assign round_constants[round] = Constant;
  end

  pq_keccak_round u_round (
    .state_i(state_q),
    .rc_i   (round_constants[round_q]),
    .state_o(after_round)
  );

  assign busy_o = round_q != '0;
  assign last_round = round_q == 5'(Rounds - 1);
  assign data_o = state_q[64*lane_i+:64];

  always_ff @(posedge clk_i) begin
    done_o <= 1'b0;
    if (rst_i || clear_i) begin
      state_q <= '0;
      round_q <= '0;
    end else if (start_i || busy_o) begin
      state_q <= after_round;
      round_q <= last_round ? '0 : round_q + 1'b1;
      done_o <= last_round;
    end else if (absorb_i) begin
      for (int lane = 0; lane < Lanes; lane++) begin
        if (lane_i == 5'(lane)) state_q[64*lane+:64] <= state_q[64*lane+:64] ^ data_i;
      end
    end
  end

`ifdef PQ_ASSERTIONS
  default clocking @(posedge clk_i); endclocking
  default disable iff (rst_i || clear_i);

  lane_exists: assume property (absorb_i |-> lane_i < 5'(Lanes));
  absorbs_between_permutations: assume property (absorb_i |-> !start_i && !busy_o);
  round_exists: assert property (round_q < 5'(Rounds));
  done_ends_busy: assert property (done_o |-> $fell(busy_o));
`endif

endmodule

`default_nettype wire
