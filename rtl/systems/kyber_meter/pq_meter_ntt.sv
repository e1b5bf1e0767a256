// The NTT or the inverse NTT of count_i polynomials, with coefficients between -q and q. A word's
// two coefficients always share a twiddle, so two words make two butterflies a cycle, on two Fqmuls
// and two Barrett units. A layer reads one memory and writes the other: seven lead from A to B.
//
// The inverse leaves its results times R, as the reference C code does. Its last layer folds in
// that factor and the 1/128, and so borrows two more Fqmuls in place of the Barrett units.
`default_nettype none

module pq_meter_ntt
  import pq_meter_pkg::*;
#(
  parameter bit Inverse = 0
) (
  input  wire            clk_i,
  input  wire            rst_i,
  input  wire            start_i,
  input  wire [2:0]      count_i,
  output logic           done_o,
  output request_t       request_o,
  input  wire response_t response_i
);

  localparam longint Modulus = 64'(Q);
  localparam longint Scale = 64'(RSquared) * pq_arith_pkg::mod_pow(128, Modulus - 2, Modulus);
  localparam residue_t SumScale = 12'(Scale % Modulus);
  localparam residue_t TwistScale = 12'(Scale * pq_arith_pkg::mod_pow(17, 64, Modulus) % Modulus);

  logic [8:0] step, write_step;
  logic [2:0] layer_q, log_gap;
  logic write, layer_ends, is_last, unused_response;
  residue_t zeta;
  residue_t [1:0] low, high;
  word_t [1:0] read;
  port_t [1:0] reads, writes;

  pq_meter_walk #(.Latency(ReadLatency + UnitLatency)) u_walk (
    .clk_i,
    .rst_i,
    .start_i     (start_i || (layer_ends && !is_last)),
    .last_i      ({count_i, 6'd0} - 9'd1),
    .step_o      (step),
    .write_o     (write),
    .write_step_o(write_step),
    .done_o      (layer_ends)
  );

  pq_twiddle_rom u_twiddles (
    .clk_i,
    .index_i  ({1'b1, Inverse ? ~step[5:0] : step[5:0]} >> log_gap),
    .twiddle_o(zeta)
  );

  always_ff @(posedge clk_i) layer_q <= start_i ? '0 : layer_q + 3'(layer_ends);

  // A butterfly's words are 2^log_gap apart: the step's number, with a bit inserted there.
  function automatic logic [9:0] address(logic [8:0] number, logic [2:0] at, logic side);
    return 10'(number) + (10'(number) & 10'h3ff << at) | 10'(side) << at;
  endfunction

  function automatic residue_t below_q(logic [12:0] x);
    return 12'(x >= 13'(Q) ? x - 13'(Q) : x);
  endfunction

  assign log_gap = Inverse ? layer_q : 3'd6 - layer_q;
  assign is_last = layer_q == 3'd6;
  assign done_o = layer_ends && is_last;
  assign read = layer_q[0] ? response_i.b : response_i.a;
  assign unused_response = ^response_i;

  always_comb begin
    request_o = '0;
    for (int i = 0; i < 2; i++) begin
      if (Inverse) begin
        request_o.barrett[i] = read[0][i] + read[1][i] + 16'(2 * Q);
        request_o.fqmul[i] = {read[1][i] - read[0][i] + 16'(2 * Q), is_last ? TwistScale : zeta};
        request_o.fqmul[i+2] = {request_o.barrett[i], SumScale};
        low[i] = is_last ? response_i.fqmul[i+2] : response_i.barrett[i];
        high[i] = response_i.fqmul[i];
      end else begin
        request_o.barrett[i] = lifted(read[0][i]);
        request_o.fqmul[i] = {lifted(read[1][i]), zeta};
        low[i] = below_q(13'(response_i.barrett[i]) + 13'(response_i.fqmul[i]));
        high[i] = below_q(13'(response_i.barrett[i]) + 13'(Q) - 13'(response_i.fqmul[i]));
      end
    end
    writes[0] = {write, address(write_step, log_gap, 1'b0), word_of(low[0], low[1])};
    writes[1] = {write, address(write_step, log_gap, 1'b1), word_of(high[0], high[1])};
    for (int i = 0; i < 2; i++) reads[i] = {1'b0, address(step, log_gap, 1'(i)), writes[i].data};
    {request_o.a, request_o.b} = layer_q[0] ? {writes, reads} : {reads, writes};
  end

`ifdef PQ_ASSERTIONS
  default clocking @(posedge clk_i); endclocking
  default disable iff (rst_i);

  count_fits_the_memory: assume property (start_i |-> count_i inside {[1 : 4]});
  operands_are_within_q: assume property (
      u_walk.valid_q[ReadLatency] |-> is_within_q(read[0]) && is_within_q(read[1]));
  layer_exists: assert property (write |-> layer_q < 3'd7);
`endif

endmodule

`default_nettype wire
