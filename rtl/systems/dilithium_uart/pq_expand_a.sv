// ExpandA (FIPS 204, Algorithms 30 and 32) with HLS ports. For each entry in turn it hashes the 32
// bytes of rho and the entry's place with SHAKE128, and judges one candidate a cycle. Coefficient j
// of row r, column s goes to address 256 * (L * r + s) + j: level 5's 14,336 need 14 bits.
`default_nettype none

module pq_expand_a #(
  parameter int K = 8,
  parameter int L = 7
) (
  input  wire         ap_clk,
  input  wire         ap_rst,
  input  wire         ap_start,
  output logic        ap_done,
  output logic        ap_idle,
  output logic        ap_ready,
  output logic [ 4:0] rho_address0,
  output logic        rho_ce0,
  input  wire  [ 7:0] rho_q0,
  output logic [13:0] mat_address0,
  output logic        mat_ce0,
  output logic        mat_we0,
  output logic [31:0] mat_d0
);

  localparam logic [22:0] Q = 23'd8380417;

  typedef enum logic [1:0] {Idle, Begin, Hash, Done} phase_e;

  phase_e phase_q;
  logic [23:0] candidate;
  logic [7:0] seed_byte;
  logic [5:0] position_q, position_d;
  logic [2:0] row_q, column_q;
  logic seeded, wants_byte, has_candidate, row_ends, unused_high_bit;

  assign seeded = position_q == 6'd34;
  assign position_d = phase_q != Hash ? '0 : position_q + 6'(wants_byte && !seeded);
  // The memory is asked one cycle ahead.
  assign rho_address0 = position_d[4:0];
  assign rho_ce0 = phase_q inside {Begin, Hash} && !position_d[5];
  assign seed_byte = !position_q[5] ? rho_q0 : {5'd0, position_q[0] ? row_q : column_q};

  pq_byte_sponge #(.Function(3'd4), .OutBits(24)) u_shake128 (
    .clk_i      (ap_clk),
    .rst_i      (ap_rst),
    .start_i    (phase_q == Begin),
    .in_valid_i (phase_q == Hash && !seeded),
    .in_ready_o (wants_byte),
    .in_data_i  (seed_byte),
    .ended_i    (seeded),
    .out_valid_o(has_candidate),
    .out_ready_i(phase_q == Hash),
    .out_data_o (candidate)
  );

  assign unused_high_bit = candidate[23];
  assign mat_we0 = phase_q == Hash && has_candidate && candidate[22:0] < Q;
  assign mat_ce0 = mat_we0;
  assign mat_d0 = 32'(candidate[22:0]);
  assign row_ends = column_q == 3'(L - 1);
  assign ap_idle = phase_q == Idle && !ap_start;
  assign ap_done = phase_q == Done;
  assign ap_ready = ap_done;

  always_ff @(posedge ap_clk) begin
    position_q <= position_d;
    if (ap_rst || phase_q == Idle) begin
      phase_q <= ap_start && !ap_rst ? Begin : Idle;
      {row_q, column_q, mat_address0} <= '0;
    end else if (phase_q != Hash) begin
      phase_q <= phase_q == Begin ? Hash : Idle;
    end else if (mat_we0) begin
      mat_address0 <= mat_address0 + 1'b1;
      if (&mat_address0[7:0]) begin
        column_q <= row_ends ? '0 : column_q + 1'b1;
        row_q <= row_q + 3'(row_ends);
        phase_q <= row_ends && row_q == 3'(K - 1) ? Done : Begin;
      end
    end
  end

`ifdef PQ_ASSERTIONS
  default clocking @(posedge ap_clk); endclocking
  default disable iff (ap_rst);

  address_is_in_the_matrix: assert property (mat_we0 |-> 32'(mat_address0) < 256 * K * L);
  seed_comes_first: assert property (mat_we0 |-> seeded);
  done_is_a_pulse: assert property (ap_done |=> !ap_done);
`endif

endmodule

`default_nettype wire
