#include <hls_stream.h>
#include <stdint.h>

void top(hls::stream<uint8_t>& in, hls::stream<int16_t>& out) {
  static uint8_t lines[2][8];
  uint8_t window[3][3] = {};
#pragma HLS ARRAY_PARTITION variable=lines complete dim=1
#pragma HLS ARRAY_PARTITION variable=window complete dim=0
  const int8_t kernel[3][3] = {{-1, 0, 1}, {-2, 0, 2}, {-1, 0, 1}};
  for (int y = 0; y < 6; y++) {
    for (int x = 0; x < 8; x++) {
#pragma HLS PIPELINE II=1
      for (auto& row : window) row[0] = row[1], row[1] = row[2];
      window[0][2] = lines[0][x];
      window[1][2] = lines[0][x] = lines[1][x];
      window[2][2] = lines[1][x] = in.read();
      if (y < 2 || x < 2) continue;
      int sum = 0;
      for (int i = 0; i < 9; i++) sum += window[i / 3][i % 3] * kernel[i / 3][i % 3];
      out << (sum < 0 ? -sum : sum);
    }
  }
}
