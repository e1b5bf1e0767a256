#include <stdint.h>

// Two rows that trade places, by index and not by pointer.
static const int& least(const int& a, const int& b) { return b < a ? b : a; }

int top(const uint8_t s[7], const uint8_t t[9]) {
  int rows[2][10];
  for (int j = 0; j <= 9; j++) rows[0][j] = j;
  for (int i = 1; i <= 7; i++) {
    int *now = rows[i & 1], *before = rows[~i & 1];
    now[0] = i;
    for (int j = 1; j <= 9; j++) {
#pragma HLS PIPELINE II=1
      now[j] = least(least(now[j - 1], before[j]) + 1, before[j - 1] + (s[i - 1] % 3 != t[j - 1] % 3));
    }
  }
  return rows[1][9];
}
