#include <stdint.h>
#include <string.h>

void top(const uint8_t pixels[48], uint16_t sums[4]) {
#pragma HLS INTERFACE mode=ap_memory port=pixels
  uint16_t counts[4];
#pragma HLS BIND_STORAGE variable=counts type=RAM_2P impl=BRAM
  memset(counts, 0, sizeof counts);
  for (int i = 0; i < 48; i++) {
#pragma HLS PIPELINE II=1
    counts[pixels[i] >> 6]++;
  }
  for (int i = 1; i < 4; i++) {
#pragma HLS PIPELINE II=1
    counts[i] += counts[i - 1];
  }
  memcpy(sums, counts, sizeof counts);
}
