#include <stdint.h>

// 64-bit products, and a bank that depends on the data.
static const int32_t ZETAS[16] = {0,  25847, -2608894, -518909, 237124, -777960, -876248, 466468,
                                  11, -12,   1300000,  -140000, 15,     1600,    -17,     1800000};

static int32_t reduce(int64_t a) {
  int32_t t = (uint32_t)a * 58728449u;
  return (a - (int64_t)t * 8380417) >> 32;
}

void top(int32_t a[16]) {
#pragma HLS ARRAY_PARTITION variable=a cyclic factor=4
  for (int i = 0; i < 16; i++) a[i] %= 8380417;
  unsigned k = 16;
  for (unsigned span = 1; span < 16; span <<= 1) {
    for (unsigned start = 0; start < 16; start += 2 * span) {
      int32_t zeta = -ZETAS[--k];
      for (unsigned j = start; j < start + span; ++j) {
#pragma HLS PIPELINE
#pragma HLS DEPENDENCE variable=a inter false
#pragma HLS LOOP_TRIPCOUNT min=1 max=8
        int32_t t = a[j];
        a[j] = t + a[j + span];
        a[j + span] = t - a[j + span];
        a[j + span] = reduce((int64_t)zeta * a[j + span]);
      }
    }
  }
}
