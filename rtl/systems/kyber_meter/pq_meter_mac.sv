// Multiply and accumulate: the dot product of two transformed vectors, over R. Memory A holds the
// count_i polynomials of one and then those of the other, with coefficients between -q and q. The
// sum grows in memory B, by one pair a cycle (FIPS 203, Algorithm 12):
//   cycle 1: four Fqmuls take a0 * b0, a0 * b1, a1 * b0 and a1 * b1
//   cycle 6: a fifth takes the last of these times gamma
//   cycle 11: two Barrett units take the terms and the sum so far, which is written in cycle 16
`default_nettype none

module pq_meter_mac
  import pq_meter_pkg::*;
(
  input  wire            clk_i,
  input  wire            rst_i,
  input  wire            start_i,
  input  wire [2:0]      count_i,
  output logic           done_o,
  output request_t       request_o,
  input  wire response_t response_i
);

  localparam int Twist = ReadLatency + UnitLatency;
  localparam int Sum = Twist + UnitLatency;

  logic [8:0] step, write_step, sum_step;
  logic [6:0] pair;
  logic [12:0] cross_terms;
  logic write, is_first_q, unused_bits;
  residue_t gamma, even_term;
  word_t so_far;

  pq_meter_walk #(.Latency(Sum + UnitLatency)) u_walk (
    .clk_i,
    .rst_i,
    .start_i,
    .last_i      (9'({count_i, 7'd0} - 10'd1)),
    .step_o      (step),
    .write_o     (write),
    .write_step_o(write_step),
    .done_o
  );

  pq_delay #(.Width(7), .Cycles(Twist - 1)) u_pair (.clk_i, .data_i(step[6:0]), .data_o(pair));
  pq_delay #(.Width(9), .Cycles(Sum - 1)) u_step (.clk_i, .data_i(step), .data_o(sum_step));
  pq_twiddle_rom #(.OddPowers(1)) u_gammas (.clk_i, .index_i(pair), .twiddle_o(gamma));

  pq_delay #(.Width(25), .Cycles(UnitLatency)) u_terms (
    .clk_i,
    .data_i({response_i.fqmul[0], 13'(response_i.fqmul[1]) + 13'(response_i.fqmul[2])}),
    .data_o({even_term, cross_terms})
  );

  always_ff @(posedge clk_i) is_first_q <= sum_step[8:7] == '0;

  function automatic residue_t residue(logic [15:0] x);
    return 12'(x[15] ? x + 16'(Q) : x);
  endfunction

  assign so_far = is_first_q ? '0 : response_i.b[0];
  assign unused_bits = ^{response_i, write_step};

  always_comb begin
    request_o = '0;
    request_o.a[0].address = 10'(step);
    request_o.a[1].address = 10'(step) + {count_i, 7'd0};
    for (int unit = 0; unit < 4; unit++) begin
      request_o.fqmul[unit] = {lifted(response_i.a[0][unit/2]), residue(response_i.a[1][unit%2])};
    end
    request_o.fqmul[4] = {16'(response_i.fqmul[3]), gamma};
    request_o.b[0].address = 10'(sum_step[6:0]);
    request_o.barrett[0] = so_far[0] + 16'(even_term) + 16'(response_i.fqmul[4]);
    request_o.barrett[1] = so_far[1] + 16'(cross_terms);
    request_o.b[1] = {
      write, 10'(write_step[6:0]), word_of(response_i.barrett[0], response_i.barrett[1])
    };
  end

`ifdef PQ_ASSERTIONS
  default clocking @(posedge clk_i); endclocking
  default disable iff (rst_i);

  count_fits_the_memory: assume property (start_i |-> count_i inside {[1 : 4]});
  operands_are_within_q: assume property (
      u_walk.valid_q[ReadLatency] |-> is_within_q(response_i.a[0]) && is_within_q(response_i.a[1]));
`endif

endmodule

`default_nettype wire
