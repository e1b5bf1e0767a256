#include <stdint.h>
#include <string.h>

void top(const int8_t a[4][6], const int16_t b[6][5], int c[4][5]) {
  int8_t left[4][6];
  int16_t right[6][5];
#pragma HLS ARRAY_PARTITION variable=left type=complete dim=2
#pragma HLS array_partition variable=right block factor=3 dim=1
  memcpy(left, a, sizeof left);
  for (int at = 0; at < 30; at++) right[at / 5][at % 5] = b[at / 5][at % 5];
rows:
  for (int i = 0; i < 4; i++) {
  columns:
    for (int j = 0; j < 5; j++) {
#pragma HLS PIPELINE II=1
      c[i][j] = 0;
      for (int k = 0; k < 6; k++) c[i][j] += left[i][k] * right[k][j];
    }
  }
}
