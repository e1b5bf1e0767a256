// Bits are numbered as the standards number them: lowest first, byte after byte.

export const bitAt = (bytes: ArrayLike<number>, bit: number): number =>
  ((bytes[bit >> 3] ?? 0) >> (bit & 7)) & 1;

export function withBitFlipped(bytes: ArrayLike<number>, bit: number): Uint8Array {
  return Uint8Array.from(bytes, (byte, at) => (at === bit >> 3 ? byte ^ (1 << (bit & 7)) : byte));
}

/** Missing bytes equal nothing. */
export const areEqual = (a?: Uint8Array, b?: Uint8Array): boolean =>
  Boolean(a && b && a.length === b.length && a.every((byte, at) => byte === b[at]));
