// Keccak's constants, derived as FIPS 202 derives them. Lane (x, y) has the number x + 5y.
package pq_keccak_pkg;

  localparam int Lanes = 25;

  typedef logic [63:0] lane_t;
  typedef logic [64*Lanes-1:0] state_t;

  // How far rho rotates a lane (Algorithm 2).
  function automatic int rho_offset(int lane);
    int x = 1, y = 0, next_y;
    for (int t = 0; t < 24; t++) begin
      if (x + 5 * y == lane) return (t + 1) * (t + 2) / 2 % 64;
      next_y = (2 * x + 3 * y) % 5;
      x = y;
      y = next_y;
    end
    return 0;
  endfunction

  // What iota adds in a round (Algorithms 5 and 6): seven bits from a shift register.
  function automatic lane_t round_constant(int round);
    lane_t constant = '0;
    logic [7:0] lfsr = 8'h01;
    for (int t = 0; t < 7 * (round + 1); t++) begin
      if (t >= 7 * round) constant[(1<<(t%7))-1] = lfsr[0];
      lfsr = {lfsr[6:0], 1'b0} ^ (lfsr[7] ? 8'h71 : 8'h00);
    end
    return constant;
  endfunction

  function automatic lane_t rotate_left(lane_t lane, int offset);
    return lane << offset | lane >> (64 - offset) % 64;
  endfunction

endpackage
