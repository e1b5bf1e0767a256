#include <stdint.h>

// Loops whose ends depend on their own results.
static unsigned gcd(unsigned a, unsigned b) {
  while (b) {
    unsigned rest = a % b;
    a = b;
    b = rest;
  }
  return a;
}

static uint32_t power(uint64_t base, uint16_t exponent, uint32_t modulus) {
  uint64_t result = 1;
  for (base %= modulus; exponent; exponent >>= 1) {
#pragma HLS PIPELINE
    if (exponent & 1) result = result * base % modulus;
    base = base * base % modulus;
  }
  return result;
}

void top(unsigned a, unsigned b, unsigned* divisor, uint32_t& raised, int* steps) {
  *divisor = gcd(a, b);
  raised = power(a, b, 8380417);
  *steps = 0;
  for (unsigned n = a % 50 + 1;; ++*steps) {
#pragma HLS PIPELINE II=1
    if (n == 1) break;
    n = n % 2 ? 3 * n + 1 : n / 2;
  }
}
