#include <ap_int.h>
#include <hls_stream.h>

#include "zetas.h"

const int Q = 3329, LAST_LEN = 2;
typedef ap_uint<12> Coefficient;

// x must be below 2q.
Coefficient below_q(ap_uint<13> x) { return x < Q ? x : ap_uint<13>(x - Q); }

// Barrett's method: the quotient is at most one too small.
Coefficient multiply(Coefficient a, Coefficient b) {
  ap_uint<24> product = a * b;
  Coefficient quotient = product * ap_uint<13>((1 << 24) / Q) >> 24;
  return below_q(product - quotient * Q);
}

void dut(hls::stream<ap_uint<32>>& strm_in, hls::stream<ap_uint<32>>& strm_out) {
  Coefficient f[256];
receive:
  for (int i = 0; i < 128; i++) {
    ap_uint<32> word = strm_in.read();
    f[2 * i] = word(15, 0);
    f[2 * i + 1] = word(31, 16);
  }
  int k = 1;
layers:
  for (int len = 128; len >= LAST_LEN; len /= 2) {
  groups:
    for (int start = 0; start < 256; start += 2 * len) {
      Coefficient zeta = ZETAS[k++];
    butterflies:
      for (int j = start; j < start + len; j++) {
        Coefficient a = f[j], t = multiply(zeta, f[j + len]);
        f[j + len] = below_q(a + Q - t);
        f[j] = below_q(a + t);
      }
    }
  }
send:
  for (int i = 0; i < 128; i++) {
    strm_out.write(ap_uint<32>(f[2 * i + 1]) << 16 | f[2 * i]);
  }
}
