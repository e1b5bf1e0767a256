// It is a small, slow Keccak that follows tables, one lane at a time.
#pragma once
#include <ap_int.h>
#include <hls_stream.h>

typedef unsigned long long Lane;

namespace noise_prf {

// For each lane: the two columns that theta adds to it, rho's rotation, and where pi puts it.
const unsigned MOVES[25] = {
MOVE_TABLE
};

// For each lane: the two that chi combines with it.
const unsigned NEIGHBOURS[25] = {
NEIGHBOUR_TABLE
};

const Lane IOTA[24] = {
IOTA_TABLE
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
