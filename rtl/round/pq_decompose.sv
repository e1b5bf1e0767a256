// Decompose (FIPS 204, Algorithm 36): r = high * 2 * gamma2 + low modulo q, with a small, signed
// low part. One input a cycle, two cycles of latency:
//   1. find the nearest multiple of 2 * gamma2, by multiplying with its reciprocal
//   2. take that off; the multiple q - 1 counts as q, which joins the top band to band 0
`default_nettype none

module pq_decompose (
  input  wire                clk_i,
  // gamma2 is (q - 1) / 32 if this is high, and (q - 1) / 88 if not.
  input  wire                wide_i,
  input  wire         [22:0] r_i,
  output logic        [ 5:0] high_o,
  output logic signed [19:0] low_o
);

  localparam int Q = 8380417;
  localparam int WideStep = (Q - 1) / 16, NarrowStep = (Q - 1) / 44;

  // Rounded up, its error is below 2^-20 for 24 bits, and so below the gap between quotients.
  function automatic logic [49:0] reciprocal(int step);
    return (50'd1 << 44) / 50'(step) + 50'd1;
  endfunction

  logic [23:0] raised;
  logic [19:0] r_low_q;
  logic [5:0] band_q;
  logic wide_q, is_top;

  assign raised = 24'(r_i) + 24'(wide_i ? WideStep / 2 - 1 : NarrowStep / 2 - 1);
  assign is_top = band_q == (wide_q ? 6'd16 : 6'd44);

  always_ff @(posedge clk_i) begin
    band_q <= 6'((50'(raised) * (wide_i ? reciprocal(WideStep) : reciprocal(NarrowStep))) >> 44);
    {wide_q, r_low_q} <= {wide_i, r_i[19:0]};
    high_o <= is_top ? '0 : band_q;
    low_o <= r_low_q - 20'(band_q) * 20'(wide_q ? WideStep : NarrowStep) - 20'(is_top);
  end

`ifdef PQ_ASSERTIONS
  default clocking @(posedge clk_i); endclocking

  // It has no valid input, so it may be given anything while its results are not wanted.
  wide_band_exists: assert property (r_i < 23'(Q) && wide_i |-> ##2 high_o < 6'd16);
  narrow_band_exists: assert property (r_i < 23'(Q) && !wide_i |-> ##2 high_o < 6'd44);
`endif

endmodule

`default_nettype wire
