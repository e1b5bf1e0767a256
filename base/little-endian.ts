// Words as bytes, lowest first: the order of WASM's memory and of Keccak's lanes.

export function wordOf(bytes: Uint8Array): bigint {
  return bytes.reduceRight((word, byte) => (word << 8n) | BigInt(byte), 0n);
}

/** The eight bytes of a 64-bit word. */
export function bytesOf(word: bigint): number[] {
  return Array.from({ length: 8 }, (_, at) => Number((word >> BigInt(8 * at)) & 255n));
}
