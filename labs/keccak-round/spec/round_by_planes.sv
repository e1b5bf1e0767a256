// FIPS 202's Rnd, a plane at a time.
module round_by_planes (
  input  wire  [4:0][4:0][63:0] state_i,
  input  wire  [63:0]           rc_i,
  output logic [4:0][4:0][63:0] state_o
);

  localparam int Turn = 1;  // variant: turn

  function automatic logic [63:0] turned(input logic [63:0] lane, input int by);
    return 64'({lane, lane} >> 64 - by % 64);
  endfunction

  always_comb begin
    logic [4:0][63:0] parity;
    logic [4:0][4:0][63:0] mixed, moved;
    int x, y;
    parity = state_i[0] ^ state_i[1] ^ state_i[2] ^ state_i[3] ^ state_i[4];
    for (int i = 0; i < 25; i++)
      mixed[i/5][i%5] = state_i[i/5][i%5] ^ (parity[(i+4)%5] ^ turned(parity[(i+1)%5], Turn));
    // Algorithm 2 visits the lanes in the order in which π moves them.
    moved = mixed;
    {x, y} = {32'd1, 32'd0};
    for (int t = 0; t < 24; t++) begin
      moved[(2*x+3*y)%5][y] = turned(mixed[y][x], (t + 1) * (t + 2) / 2);
      {x, y} = {y, (2 * x + 3 * y) % 5};
    end
    for (int i = 0; i < 25; i++)
      state_o[i/5][i%5] = moved[i/5][i%5] ^ (~moved[i/5][(i+1)%5] & moved[i/5][(i+2)%5]);
    state_o[0][0] ^= rc_i;
  end

endmodule
