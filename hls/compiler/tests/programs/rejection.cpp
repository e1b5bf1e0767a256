#include <ap_int.h>
#include <hls_stream.h>

// The loop must not take a word from the stream after its last iteration.
ap_uint<6> top(hls::stream<ap_uint<24>>& in, ap_uint<12> kept[16]) {
  ap_uint<5> count = 0;
  ap_uint<6> words = 0;
  while (count < 16) {
#pragma HLS PIPELINE II=1
    ap_uint<24> word = in.read();
    ap_uint<12> high, low;
    (high, low) = word;
    if (low < 3329) kept[count++] = low;
    if (high < 3329 && count < 16) kept[count++] = word(23, 12);
    words++;
  }
  return words;
}
