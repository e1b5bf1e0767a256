// Powers of the root Zeta in bit-reversed order, times R, one cycle after their index.
//   OddPowers = 0: Zeta^BitRev(i), the NTT's twiddles (FIPS 203, Algorithms 9 and 10)
//   OddPowers = 1: Zeta^(2 * BitRev(i) + 1), the base multiplication's gammas (Algorithm 11)
`default_nettype none

module pq_twiddle_rom #(
  parameter  int Q         = 3329,
  parameter  int RBits     = 16,
  parameter  int Zeta      = 17,
  parameter  int Layers    = 7,
  parameter  bit OddPowers = 0,
  localparam int W         = $clog2(Q)
) (
  input  wire               clk_i,
  input  wire  [Layers-1:0] index_i,
  output logic [     W-1:0] twiddle_o
);
  import pq_arith_pkg::*;

  localparam int Entries = 2 ** Layers;
  localparam longint Modulus = 64'(Q);

  if (mod_pow(64'(Zeta), 64'(Entries), Modulus) != Modulus - 1) begin : g_bad_parameters
    $error("pq_twiddle_rom needs Zeta^(2^Layers) = -1 mod Q");
  end

  function automatic logic [W-1:0] twiddle(int index);
    longint reversed = bit_reverse(index, Layers);
    longint power = mod_pow(64'(Zeta), OddPowers ? 2 * reversed + 1 : reversed, Modulus);
    return W'((power << RBits) % Modulus);
  endfunction

  logic [W-1:0] rom[Entries];

  for (genvar i = 0; i < Entries; i++) begin : g_entry
    localparam logic [W-1:0] Twiddle = twiddle(i);
    assign rom[i] = Twiddle;
  end

  always_ff @(posedge clk_i) twiddle_o <= rom[index_i];

endmodule

`default_nettype wire
