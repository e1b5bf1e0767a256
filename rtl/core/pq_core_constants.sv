// The row of constants that a pass multiplies by in each of its steps, one cycle after it is asked.
// With n words in a polynomial, psi a 2n-th root of unity and i a word's or a butterfly's number:
//   Twiddles    psi^BitRev(2^layer + i mod 2^layer), as in both standards
//   Untwiddles  psi^(-2j), where j is i with all but its top `layer` bits cleared
//   Scales      psi^-i / n. With the Untwiddles, forward butterflies make the inverse NTT
//   Gammas      psi^(2 BitRev(i) + 1) for ML-KEM's even coefficient, and 1 for the odd one
`default_nettype none

module pq_core_constants
  import pq_arith_pkg::bit_reverse;
  import pq_core_pkg::*;
(
  input  wire          clk_i,
  input  wire          is_dsa_i,
  input  wire factor_e factor_i,
  input  wire    [7:0] step_i,
  output row_t         row_o
);

  localparam int KemRoot = 17, DsaRoot = 1753;
  localparam int Rows = 1024;

  typedef logic [511:0][22:0] powers_t;

  function automatic powers_t powers(longint first, int root, int q);
    longint power = first;
    for (int exponent = 0; exponent < 512; exponent++) begin
      powers[exponent] = 23'(power);
      power = power * 64'(root) % 64'(q);
    end
  endfunction

  // 1 / n is q - (q - 1) / n. ML-KEM's powers come round twice in the 512.
  localparam powers_t KemPowers = powers(1, KemRoot, KemQ), DsaPowers = powers(1, DsaRoot, DsaQ);
  localparam powers_t KemScales = powers(64'(32'(KemQ - KemQ / 128)), KemRoot, KemQ);
  localparam powers_t DsaScales = powers(64'(32'(DsaQ - DsaQ / 256)), DsaRoot, DsaQ);

  // Yosys misreads a case that an initial block reaches, so these functions use if.
  function automatic word_t constant(logic is_dsa, factor_e factor, int step, int lane);
    int bits = is_dsa ? 8 : 7;
    int layer = step >> (bits - 3);
    int word = 4 * step + lane;
    int butterfly = word % (1 << (bits - 1));
    int dropped = layer < bits ? bits - 1 - layer : 0;
    logic [8:0] exponent;
    logic [22:0] value;
    if (factor == Twiddles)
      exponent = 9'(bit_reverse((1 << layer) + butterfly % (1 << layer), bits));
    else if (factor == Untwiddles) exponent = 9'(-2 * (butterfly >> dropped << dropped));
    else if (factor == Scales) exponent = 9'(-word);
    else if (factor == Gammas) exponent = 9'(2 * bit_reverse(word, bits) + 1);
    else exponent = '0;
    if (is_dsa) return 24'(factor == Scales ? DsaScales[exponent] : DsaPowers[exponent]);
    value = factor == Scales ? KemScales[exponent] : KemPowers[exponent];
    return 24'(value) + (factor == Gammas ? 24'd1 : 24'(value)) * 24'd4096;
  endfunction

  function automatic logic [9:0] place(logic is_dsa, factor_e factor, logic [7:0] step);
    if (factor == Twiddles) return is_dsa ? {2'b00, step} : {3'b100, step[6:0]};
    if (factor == Untwiddles) return is_dsa ? {2'b01, step} : {3'b101, step[6:0]};
    if (factor == Scales) return is_dsa ? {4'b1100, step[5:0]} : {5'b11010, step[4:0]};
    if (factor == Gammas) return {5'b11011, step[4:0]};
    return {9'b111000000, is_dsa};
  endfunction

  function automatic row_t row(logic is_dsa, factor_e factor, int step);
    for (int lane = 0; lane < 4; lane++) row[lane] = constant(is_dsa, factor, step, lane);
  endfunction

  row_t rom[Rows];

  initial begin
    for (int at = 0; at < Rows; at++) rom[at] = '0;
    for (int step = 0; step < 256; step++) begin
      rom[place(1, Twiddles, 8'(step))] = row(1, Twiddles, step);
      rom[place(1, Untwiddles, 8'(step))] = row(1, Untwiddles, step);
      if (step < 7 * 16) rom[place(0, Twiddles, 8'(step))] = row(0, Twiddles, step);
      if (step < 7 * 16) rom[place(0, Untwiddles, 8'(step))] = row(0, Untwiddles, step);
      if (step < 64) rom[place(1, Scales, 8'(step))] = row(1, Scales, step);
      if (step < 32) rom[place(0, Scales, 8'(step))] = row(0, Scales, step);
      if (step < 32) rom[place(0, Gammas, 8'(step))] = row(0, Gammas, step);
    end
    rom[place(0, Ones, '0)] = row(0, Ones, 0);
    rom[place(1, Ones, '0)] = row(1, Ones, 0);
  end

  always_ff @(posedge clk_i) row_o <= rom[place(is_dsa_i, factor_i, step_i)];

endmodule

`default_nettype wire
