#include <stdint.h>

// Rho and pi follow one lane around the state, so the indices are only known once unrolled.
static uint64_t rotate(uint64_t x, int by) { return x << by | x >> (-by & 63); }

void top(uint64_t state[25]) {
  uint64_t a[5][5];
#pragma HLS ARRAY_PARTITION variable=a complete dim=0
  for (int i = 0; i < 25; i++) a[i % 5][i / 5] = state[i];
  uint8_t lfsr = 1;
  for (int round = 0; round < 24; round++) {
#pragma HLS PIPELINE II=1
    uint64_t c[5];
    for (int x = 0; x < 5; x++) c[x] = a[x][0] ^ a[x][1] ^ a[x][2] ^ a[x][3] ^ a[x][4];
    for (int x = 0; x < 5; x++)
      for (int y = 0; y < 5; y++) a[x][y] ^= c[(x + 4) % 5] ^ rotate(c[(x + 1) % 5], 1);
    uint64_t moving = a[1][0];
    for (int t = 0, x = 1, y = 0; t < 24; t++) {
      int next = (2 * x + 3 * y) % 5;
      x = y, y = next;
      uint64_t displaced = a[x][y];
      a[x][y] = rotate(moving, (t + 1) * (t + 2) / 2 % 64);
      moving = displaced;
    }
    for (int y = 0; y < 5; y++) {
      for (int x = 0; x < 5; x++) c[x] = a[x][y];
      for (int x = 0; x < 5; x++) a[x][y] = c[x] ^ (~c[(x + 1) % 5] & c[(x + 2) % 5]);
    }
    for (int j = 0; j < 7; j++) {
      if (lfsr & 1) a[0][0] ^= 1ull << ((1 << j) - 1);
      lfsr = lfsr << 1 ^ (lfsr & 0x80 ? 0x71 : 0);
    }
  }
  for (int i = 0; i < 25; i++) state[i] = a[i % 5][i / 5];
}
