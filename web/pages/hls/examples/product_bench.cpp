// C simulation runs main(). Co-simulation then repeats its calls of dut on the Verilog.
#include <stdio.h>

#include "product.h"

int main() {
  Coefficient a[N], b[N], c[N];
  for (int i = 0; i < N; i++) {
    a[i] = (i * i * 97 + 5) % Q;
    b[i] = (i * 1103 + 3328) % Q;
  }
  dut(a, b, c);

  // By the definition: the whole product, less its upper half, since X^N = −1.
  int whole[2 * N] = {};
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++) whole[i + j] += a[i] * b[j];
  int wrong = 0;
  for (int k = 0; k < N; k++) wrong += c[k] != ((whole[k] - whole[k + N]) % Q + Q) % Q;
  printf("%d of %d coefficients are wrong\n", wrong, N);
  return wrong;
}
