#include <stdint.h>

// Leaving two loops at once.
int top(const uint8_t grid[4][5], int* found) {
  int x, y;
  for (y = 0; y < 4; y++) {
    for (x = 0; x < 5; x++) {
#pragma HLS PIPELINE
      if (grid[y][x] > 235) goto done;
      if (grid[y][x] == 1) return -y;
    }
  }
  return 99;
done:
  *found = grid[y][x];
  return 10 * y + x;
}
