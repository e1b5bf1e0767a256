// Says what an arithmetic instruction reads and writes in each cycle. A pointwise pass takes a row
// a cycle. Every layer of a transform has the same shape (Pease's): the forward one joins row r
// with the row half a polynomial on, and writes rows 2r and 2r + 1; the inverse goes the other way.
//
// One pass follows another with no gap, since a row is read at least 16 cycles after the step that
// wrote it. ML-KEM's layers are so short that it would be 8, so each is followed by a rest.
`default_nettype none

module pq_core_walk
  import pq_core_pkg::*;
  import pq_core_walk_pkg::*;
#(
  // From a step to the first step that can read what it wrote.
  parameter int Latency = 13
) (
  input  wire                    clk_i,
  input  wire                    rst_i,
  input  wire                    start_i,
  input  wire arithmetic_t       arithmetic_i,
  output logic                   ready_o,
  input  wire                    is_dsa_i,
  output logic                   valid_o,
  output logic             [7:0] step_o,
  output factor_e                factor_o,
  output rows_t                  rows_o,
  output logic [DecodedBits-1:0] decoded_slot_o,
  output logic  [FactorBits-1:0] factors_slot_o,
  output logic [ScratchBits-1:0] scratch_slot_o,
  output operands_t              operands_o,
  output results_t               results_o
);

  if (Latency > 16 || Latency <= 8) begin : g_bad_parameters
    $error("pq_core_walk needs a latency from 9 to 16");
  end

  arithmetic_t now_q;
  rows_t apart, together, alone;
  logic [4:0] at;
  logic [2:0] layer, rest_q;
  logic is_busy_q, is_transform, reads_source, writes_target, ends_layer, is_last;

  assign is_transform = now_q.pass != Pointwise;
  assign {layer, at} = is_dsa_i ? step_o : {step_o[6:4], 1'b0, step_o[3:0]};
  assign reads_source = !is_transform || layer == '0;
  assign writes_target = !is_transform || layer == (is_dsa_i ? 3'd7 : 3'd6);
  assign ends_layer = &step_o[3:0] && (step_o[4] || !is_dsa_i);
  assign is_last = is_transform ? writes_target && ends_layer
                                : &step_o[4:0] && (step_o[5] || !is_dsa_i);
  assign valid_o = is_busy_q && rest_q == '0;
  assign ready_o = !is_busy_q || (valid_o && is_last);

  assign alone = rows_of(step_o[5:0], step_o[5:0]);
  assign apart = rows_of(6'(at), 6'(at) | (is_dsa_i ? 6'd32 : 6'd16));
  assign together = rows_of({at, 1'b0}, {at, 1'b1});

  assign rows_o = !is_transform ? alone : now_q.pass == Forward ? apart : together;
  assign factor_o = now_q.factor;
  assign {decoded_slot_o, factors_slot_o} = {now_q.decoded_slot, now_q.factors_slot};
  assign scratch_slot_o = reads_source ? now_q.scratch_slot : ScratchBits'(!layer[0]);

  assign operands_o = '{
    a: reads_source ? now_q.a : Scratch,
    b: reads_source ? now_q.b : Scratch,
    halves: now_q.halves,
    is_inverse: now_q.pass == Inverse,
    is_factor_stored: now_q.factor == Stored
  };

  assign results_o = '{
    rows: !is_transform ? alone : now_q.pass == Forward ? together : apart,
    is_forward: now_q.pass == Forward,
    writes_sum: !now_q.subtracts,
    writes_difference: is_transform || now_q.subtracts,
    to: writes_target ? now_q.to : Scratch,
    to_slot: writes_target ? now_q.to_slot : FactorBits'(layer) % FactorBits'(TransformSlots),
    is_result: writes_target && now_q.is_result,
    result_slot: now_q.result_slot,
    is_last: is_last
  };

  always_ff @(posedge clk_i) begin
    if (rest_q != '0) rest_q <= rest_q - 1'b1;
    if (valid_o) begin
      step_o <= step_o + 1'b1;
      if (is_transform && !is_dsa_i && ends_layer) rest_q <= 3'(Latency - 8);
      if (is_last) is_busy_q <= 1'b0;
    end
    if (start_i) {is_busy_q, step_o, now_q} <= {1'b1, 8'd0, arithmetic_i};
    if (rst_i) {is_busy_q, rest_q} <= '0;
  end

`ifdef PQ_ASSERTIONS
  default clocking @(posedge clk_i); endclocking
  default disable iff (rst_i);

  starts_when_ready: assume property (start_i |-> ready_o);
  twiddles_are_for_transforms: assume property (
      valid_o |-> is_transform == (factor_o inside {Twiddles, Untwiddles}));
  gammas_are_for_ml_kem: assume property (valid_o && factor_o == Gammas |-> !is_dsa_i);
  one_reader_a_bank: assert property (
      valid_o && is_transform |-> rows_o.first_bank != rows_o.second_bank);
  one_writer_a_bank: assert property (
      valid_o && results_o.writes_sum && results_o.writes_difference
      |-> results_o.rows.first_bank != results_o.rows.second_bank);
`endif

endmodule

`default_nettype wire
