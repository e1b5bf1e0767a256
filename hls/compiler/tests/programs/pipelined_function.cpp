#include <stdint.h>

// PIPELINE on a whole function unrolls its loops.
uint8_t top(uint32_t x, uint8_t counts[4]) {
#pragma HLS PIPELINE II=1
#pragma HLS ARRAY_PARTITION variable=counts complete
  uint8_t total = 0;
  for (int byte = 0; byte < 4; byte++) {
    for (int bit = 0; bit < 8; bit++) counts[byte] += x >> (8 * byte + bit) & 1;
    total += counts[byte];
  }
  return total;
}
