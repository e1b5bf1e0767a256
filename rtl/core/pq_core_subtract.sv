// x - y modulo q in two cycles, for y up to q: once for ML-DSA, or in each half for ML-KEM. A spare
// bit between the halves passes the carry on or stops it, so one chain serves both.
`default_nettype none

module pq_core_subtract
  import pq_core_pkg::*;
(
  input  wire        clk_i,
  input  wire        is_dsa_i,
  input  wire word_t x_i,
  input  wire word_t y_i,
  output word_t      r_o
);

  localparam word_t DsaModulus = 24'(DsaQ);

  logic [11:0] high_q, low_q, high_fix, low_fix;
  logic high_borrows_q, low_stays_q, unused_carry_q;

  assign high_fix = !high_borrows_q ? '0 : is_dsa_i ? DsaModulus[23:12] : 12'(KemQ);
  assign low_fix = is_dsa_i ? (high_borrows_q ? DsaModulus[11:0] : '0)
                            : (low_stays_q ? '0 : 12'(KemQ));

  always_ff @(posedge clk_i) begin
    {high_borrows_q, high_q, low_stays_q, low_q} <=
        {1'b0, x_i[23:12], !is_dsa_i, x_i[11:0]} - {1'b0, y_i[23:12], 1'b0, y_i[11:0]};
    {r_o[23:12], unused_carry_q, r_o[11:0]} <=
        {high_q, is_dsa_i, low_q} + {high_fix, 1'b0, low_fix};
  end

`ifdef PQ_ASSERTIONS
  default clocking @(posedge clk_i); endclocking

  logic y_fits;

  assign y_fits = is_dsa_i ? y_i <= DsaModulus : y_i[23:12] <= 12'(KemQ) && y_i[11:0] <= 12'(KemQ);

  // It has no valid input, so it may be given anything while its result is not wanted.
  result_is_reduced: assert property (
      is_reduced(is_dsa_i, x_i) && y_fits ##1 $stable(is_dsa_i) [* 2]
      |-> is_reduced(is_dsa_i, r_o));
`endif

endmodule

`default_nettype wire
