// The generator behind NIST's round-3 known answers: AES-256 CTR_DRBG, with no derivation function.
import { ctr } from "@noble/ciphers/aes.js";

export const DRBG_SEED_BYTES = 48;
const BLOCK = 16;

/** Each request ends by changing the key, so two of 32 bytes differ from one of 64. */
export function drbg(seed: Uint8Array): (length: number) => Uint8Array {
  let state: Uint8Array = new Uint8Array(DRBG_SEED_BYTES);
  /** Whole blocks of output, and then the next state with `mixed` added. */
  function generate(length: number, mixed: Uint8Array): Uint8Array {
    // The counter goes up before each block, so the first block of the stream is not used.
    const end = BLOCK * (1 + Math.ceil(length / BLOCK));
    const plain = new Uint8Array(end + DRBG_SEED_BYTES);
    plain.set(mixed, end);
    const stream = ctr(state.slice(0, 32), state.slice(32)).encrypt(plain);
    state = stream.slice(end);
    return stream.slice(BLOCK, BLOCK + length);
  }
  generate(0, seed);
  return (length) => generate(length, new Uint8Array());
}
