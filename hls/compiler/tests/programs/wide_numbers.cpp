#include <ap_int.h>
#include <stdint.h>

static const ap_uint<160> MASKS[2] = {5, ap_uint<160>(0xfedc) << 120};

uint64_t top(ap_uint<64> a, ap_int<64> b, ap_uint<8> bytes[16]) {
  ap_int<128> product = a * b;
  ap_uint<200> packed = 0;
  for (int i = 0; i < 16; i++) {
#pragma HLS PIPELINE
    packed.range(8 * i + 7, 8 * i) = bytes[i];
    bytes[i] = product(8 * i + 7, 8 * i);
  }
  packed = (packed << 70) + (product >> 3);
  // 129 bits: clang keeps such a number in an array of bytes.
  packed ^= (a * b + b) ^ MASKS[1];
  return (packed >> 100).to_uint64() ^ a.countLeadingZeros();
}
