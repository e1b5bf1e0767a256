// pqlab's stand-in for the lab hls-keccak.
// It is a small, slow Keccak that follows tables, one lane at a time.
#pragma once
#include <ap_int.h>
#include <hls_stream.h>

typedef unsigned long long Lane;

namespace noise_prf {

// For each lane: the two columns that theta adds to it, rho's rotation, and where pi puts it.
const unsigned MOVES[25] = {
    0x410000, 0x02010a, 0x133e14, 0x241c05, 0x301b0f, 0x412410, 0x022c01, 0x13060b, 0x243715,
    0x301406, 0x410307, 0x020a11, 0x132b02, 0x24190c, 0x302716, 0x412917, 0x022d08, 0x130f12,
    0x241503, 0x30080d, 0x41120e, 0x020218, 0x133d09, 0x243813, 0x300e04,
};

// For each lane: the two that chi combines with it.
const unsigned NEIGHBOURS[25] = {
    0x0102, 0x0203, 0x0304, 0x0400, 0x0001, 0x0607, 0x0708, 0x0809, 0x0905, 0x0506, 0x0b0c, 0x0c0d,
    0x0d0e, 0x0e0a, 0x0a0b, 0x1011, 0x1112, 0x1213, 0x130f, 0x0f10, 0x1516, 0x1617, 0x1718, 0x1814,
    0x1415,
};

const Lane IOTA[24] = {
    0x0000000000000001, 0x0000000000008082, 0x800000000000808a, 0x8000000080008000,
    0x000000000000808b, 0x0000000080000001, 0x8000000080008081, 0x8000000000008009,
    0x000000000000008a, 0x0000000000000088, 0x0000000080008009, 0x000000008000000a,
    0x000000008000808b, 0x800000000000008b, 0x8000000000008089, 0x8000000000008003,
    0x8000000000008002, 0x8000000000000080, 0x000000000000800a, 0x800000008000000a,
    0x8000000080008081, 0x8000000000008080, 0x0000000080000001, 0x8000000080008008,
};

}  // namespace noise_prf

// FIPS 203's PRF for eta = 2. Writes the first 16 lanes of SHAKE256(seed, nonce), once all are known.
inline void prf(const Lane seed[4], int nonce, hls::stream<Lane>& lanes) {
  using namespace noise_prf;
  Lane state[25], between[25], sums[5];
prf_absorb:
  for (int at = 0; at < 25; at++) {
#pragma HLS PIPELINE II=1
    Lane padding = at == 4 ? 0x1f00 | (nonce & 0xff) : at == 16 ? 1ULL << 63 : 0;
    state[at] = at < 4 ? seed[at & 3] : padding;
  }
prf_rounds:
  for (int turn = 0; turn < 24; turn++) {
  prf_sum:
    for (int at = 0; at < 5; at++) {
#pragma HLS PIPELINE II=3
      sums[at] = state[at] ^ state[at + 5] ^ state[at + 10] ^ state[at + 15] ^ state[at + 20];
    }
  prf_move:
    for (int at = 0; at < 25; at++) {
#pragma HLS PIPELINE II=1
      unsigned move = MOVES[at], by = move >> 8 & 63;
      Lane right = sums[move >> 16 & 7];
      Lane word = state[at] ^ sums[move >> 20 & 7] ^ (right << 1 | right >> 63);
      // One shifter rotates the word, where the usual two shifts would build two.
      between[move & 31] = Lane((ap_uint<128>(word) << 64 | word) >> (-by & 63));
    }
  prf_combine:
    for (int at = 0; at < 25; at++) {
#pragma HLS PIPELINE II=2
      unsigned two = NEIGHBOURS[at];
      state[at] = between[at] ^ (~between[two >> 8 & 31] & between[two & 31]) ^ (at ? 0 : IOTA[turn]);
    }
  }
prf_squeeze:
  for (int at = 0; at < 16; at++) {
#pragma HLS PIPELINE II=1
    lanes.write(state[at]);
  }
}
