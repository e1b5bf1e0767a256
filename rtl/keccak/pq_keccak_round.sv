// One round of Keccak-f[1600] (FIPS 202, section 3.3), with no clock. The state after each of the
// five steps is a named wire. Lane (x, y) starts at bit 64 * (x + 5y).
`default_nettype none

module pq_keccak_round
  import pq_keccak_pkg::*;
(
  input  wire state_t state_i,
  input  wire lane_t  rc_i,
  output state_t      state_o
);

  lane_t lanes[Lanes], theta[Lanes], rho[Lanes], pi[Lanes], chi[Lanes], iota[Lanes];
  lane_t parity[5], effect[5];

  for (genvar x = 0; x < 5; x++) begin : g_x
    assign parity[x] = lanes[x] ^ lanes[x+5] ^ lanes[x+10] ^ lanes[x+15] ^ lanes[x+20];
    assign effect[x] = parity[(x+4)%5] ^ rotate_left(parity[(x+1)%5], 1);

    for (genvar y = 0; y < 5; y++) begin : g_y
      localparam int Lane = x + 5 * y;
      localparam int Offset = rho_offset(Lane);

      assign lanes[Lane] = state_i[64*Lane+:64];
      assign theta[Lane] = lanes[Lane] ^ effect[x];
      assign rho[Lane] = rotate_left(theta[Lane], Offset);
      assign pi[Lane] = rho[(x+3*y)%5+5*x];
      assign chi[Lane] = pi[Lane] ^ (~pi[(x+1)%5+5*y] & pi[(x+2)%5+5*y]);
      assign iota[Lane] = Lane == 0 ? chi[Lane] ^ rc_i : chi[Lane];
      assign state_o[64*Lane+:64] = iota[Lane];
    end
  end

endmodule

`default_nettype wire
