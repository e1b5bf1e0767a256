// C simulation runs main(). Co-simulation then repeats its calls of dut on the Verilog.
#include <ap_int.h>
#include <hls_stream.h>
#include <stdio.h>

#include "zetas.h"

void dut(hls::stream<ap_uint<32>>& strm_in, hls::stream<ap_uint<32>>& strm_out);

int main() {
  hls::stream<ap_uint<32>> in, out;
  unsigned even[128], odd[128];
  for (unsigned i = 0; i < 128; i++) {
    even[i] = (i * i * 97 + 5) % 3329;
    odd[i] = (i * 1103 + 3328) % 3329;
    in.write(odd[i] << 16 | even[i]);
  }
  dut(in, out);

  // By the definition: pair i is the remainder of f modulo X² − root.
  int wrong = 0;
  for (int i = 0; i < 128; i++) {
    unsigned zeta = ZETAS[64 + i / 2], root = i % 2 ? 3329 - zeta : zeta, low = 0, high = 0;
    for (int j = 127; j >= 0; j--) {
      low = (low * root + even[j]) % 3329;
      high = (high * root + odd[j]) % 3329;
    }
    wrong += out.read() != (high << 16 | low);
  }
  printf("%d of 128 pairs are wrong\n", wrong);
  return wrong;
}
