#include <hls_stream.h>
#include <stdint.h>

// One side's word takes cycles to compute. The next iteration's quick one must not overtake it.
void top(const uint16_t a[8], hls::stream<uint16_t>& out) {
  for (unsigned i = 0; i < 8; i++) {
#pragma HLS PIPELINE II=1
    if (i % 4 == 0) out.write(a[i] * (i + 5) % 3329);
    else out.write(i);
  }
}
