#include <ap_int.h>
#include <hls_stream.h>

int top(int x, hls::stream<int>& in, hls::stream<bool>& out, ap_uint<7>* p, int a[4], int y) {
  return x + 1;
}
