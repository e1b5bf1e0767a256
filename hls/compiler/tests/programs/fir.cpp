#include <hls_stream.h>
#include <stdint.h>

// A static shift register, which must last from call to call.
static const int16_t TAPS[11] = {53, 0, -91, 0, 313, 500, 313, 0, -91, 0, 53};

void top(hls::stream<int16_t>& in, hls::stream<int>& out) {
  static int16_t history[11];
#pragma HLS ARRAY_PARTITION variable=history complete dim=1
samples:
  for (int n = 0; n < 20; n++) {
#pragma HLS PIPELINE II=1
    int sum = 0;
    for (int i = 10; i > 0; i--) history[i] = history[i - 1];
    history[0] = in.read();
    for (int i = 0; i < 11; i++) sum += history[i] * TAPS[i];
    out.write(sum);
  }
}
