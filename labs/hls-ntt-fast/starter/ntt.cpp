#include <ap_int.h>
#include <hls_stream.h>

#include "zetas.h"

const int Q = 3329, LAST_LEN = 2;  // variant: last_len
typedef ap_uint<12> Coefficient;

void dut(hls::stream<ap_uint<32>>& strm_in, hls::stream<ap_uint<32>>& strm_out) {
  Coefficient f[256];
receive:
  for (int i = 0; i < 128; i++) {
    ap_uint<32> word = strm_in.read();
    f[2 * i] = word(15, 0);
    f[2 * i + 1] = word(31, 16);
  }
  // Your transform from the last lab goes here, down to len = LAST_LEN.
send:
  for (int i = 0; i < 128; i++) {
    strm_out.write(ap_uint<32>(f[2 * i + 1]) << 16 | f[2 * i]);
  }
}
