#include <stdint.h>
#include <string.h>

// A table that is built on the first call only.
uint32_t top(const uint8_t data[32], uint8_t length) {
  static uint32_t table[16];
  static bool is_ready = false;
  if (!is_ready) {
    for (uint32_t i = 0; i < 16; i++) {
      uint32_t c = i;
      for (int k = 0; k < 4; k++) c = c & 1 ? 0xedb88320 ^ c >> 1 : c >> 1;
      table[i] = c;
    }
    is_ready = true;
  }
  uint32_t crc = ~0u;
  const uint8_t* next = data;
  for (size_t left = length % 33; left--;) {
#pragma HLS PIPELINE
    crc ^= *next++;
    crc = table[crc & 15] ^ crc >> 4;
    crc = table[crc & 15] ^ crc >> 4;
  }
  return ~crc;
}
