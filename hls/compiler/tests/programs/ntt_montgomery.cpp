#include <stdint.h>

// The shape of most NTTs in C, on 32 points: a twiddle counter, and an inner index that outlives
// its loop.
struct Twiddles {
  int16_t of[16];
  constexpr Twiddles() : of() {
    for (int i = 0, power = 1; i < 16; i++, power = power * 17 % 3329) of[i] = power - 1664;
  }
};
static constexpr Twiddles TWIDDLES;

static int16_t montgomery(int32_t a) {
  int16_t t = (int16_t)a * -3327;
  return (a - (int32_t)t * 3329) >> 16;
}

static int16_t barrett(int16_t a) { return a - ((20159 * a + (1 << 25)) >> 26) * 3329; }

void top(int16_t r[32]) {
  unsigned j, k = 1;
  for (unsigned span = 16; span >= 2; span >>= 1) {
    for (unsigned start = 0; start < 32; start = j + span) {
      int16_t zeta = TWIDDLES.of[k++];
      for (j = start; j < start + span; j++) {
#pragma HLS PIPELINE II=1
        int16_t t = montgomery((int32_t)zeta * r[j + span]);
        r[j + span] = r[j] - t;
        r[j] = r[j] + t;
      }
    }
  }
  for (j = 0; j < 32; j++) {
#pragma HLS UNROLL factor=4
    r[j] = barrett(r[j]);
  }
}
