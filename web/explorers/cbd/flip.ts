import { toHex } from "../../../wasm/hex.ts";

/** The bytes with one bit flipped, as hex for the address. */
export function flipped(bytes: ArrayLike<number>, bit: number): string {
  return toHex(
    Uint8Array.from(bytes, (byte, at) => (at === bit >> 3 ? byte ^ (1 << (bit & 7)) : byte)),
  );
}
