// The schoolbook product of two small polynomials, modulo X^N + 1 and q.
#include "product.h"

void dut(const Coefficient a[N], const Coefficient b[N], Coefficient c[N]) {
outputs:
  for (int k = 0; k < N; k++) {
    int sum = 0;
  terms:
    for (int i = 0; i < N; i++) {
      // A term that passes X^N comes round with the other sign.
      Coefficient factor = b[(k - i) & (N - 1)];
      if (i > k) factor = Q - factor;
      sum += a[i] * factor;
    }
    c[k] = sum % Q;
  }
}
