#include <stdint.h>

// clang reaches a global's member, or a second base, by a count of bytes. That is not an index.
struct Key {
  uint8_t seed[4];
  uint16_t words[3];
  uint8_t hash[5];
};
static Key keys[2] = {{{1, 2, 3, 4}, {5, 6, 7}, {8, 9, 10, 11, 12}}, {{13}, {14}, {15}}};
static const int PRIMES[4] = {2, 3, 5, 7};

struct Low {
  uint8_t low[4] = {1, 2, 3, 4};
};
struct High {
  uint8_t high[4] = {5, 6, 7, 8};
  int take(int at) { return high[at]++; }
};
struct Both : Low, High {};

unsigned top(uint8_t x) {
  auto& hash = keys[0].hash;
  Key* const second = &keys[1];
  const int* const end = PRIMES + 4;
  hash[x % 5] += x;
  second->words[x % 3] ^= keys[x & 1].seed[x >> 6];
  Both both;
  unsigned sum = both.take(x & 3) + end[-1 - x % 4];
  for (uint8_t byte : keys[0].hash) sum = 3 * sum + byte;
  for (uint16_t word : second->words) sum = 3 * sum + word;
  return sum + both.take(x >> 6);
}
