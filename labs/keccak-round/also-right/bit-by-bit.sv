// FIPS 202's algorithms as they are printed, one bit at a time.
module keccak_round (input [1599:0] state_i, input [63:0] rc_i, output logic [1599:0] state_o);
  logic [4:0][4:0][63:0] a, b, c, d;
  logic [4:0][63:0] column;
  always_comb begin
    int x, y, next_y;
    a = state_i;
    for (x = 0; x < 5; x++)
      for (int z = 0; z < 64; z++)
        column[x][z] = a[0][x][z] ^ a[1][x][z] ^ a[2][x][z] ^ a[3][x][z] ^ a[4][x][z];
    foreach (b[j, i, z]) b[j][i][z] = a[j][i][z] ^ column[(i+4)%5][z] ^ column[(i+1)%5][(z+63)%64];
    c = b;
    x = 1;
    y = 0;
    for (int t = 0; t < 24; t++) begin
      for (int z = 0; z < 64; z++) c[y][x][(z+(t+1)*(t+2)/2)%64] = b[y][x][z];
      next_y = (2 * x + 3 * y) % 5;
      x = y;
      y = next_y;
    end
    foreach (d[j, i]) d[j][i] = c[i][(i+3*j)%5];
    foreach (d[j, i, z]) state_o[64*(i+5*j)+z] = d[j][i][z] ^ (~d[j][(i+1)%5][z] & d[j][(i+2)%5][z]);
    state_o[63:0] ^= rc_i;
  end
endmodule
