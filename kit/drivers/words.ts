// Bytes as words and words as bytes, lowest byte first, as on every port and link here.
import { range } from "es-toolkit";
import { wordOf } from "../../base/little-endian.ts";

/** For a value of up to 32 bits. */
export function bytesOfNumber(value: number, size: number): number[] {
  return range(size).map((at) => (value >>> (8 * at)) & 255);
}

/** Bytes past the end count as zeros. */
export function numberAt(bytes: ArrayLike<number>, at: number, size: number): number {
  let value = 0;
  for (let byte = at + size - 1; byte >= at; byte--) value = 256 * value + (bytes[byte] ?? 0);
  return value;
}

/** Words of `size` bytes, up to four. Zeros fill the last. */
export function numbersIn(bytes: Uint8Array, size: number): number[] {
  return range(0, bytes.length, size).map((at) => numberAt(bytes, at, size));
}

/** Words of 64 bits. Zeros fill the last. */
export function longWordsIn(bytes: Uint8Array): bigint[] {
  return range(0, bytes.length, 8).map((at) => wordOf(bytes.subarray(at, at + 8)));
}

export function bytesOfLongWords(words: readonly bigint[]): Uint8Array {
  const view = new DataView(new ArrayBuffer(8 * words.length));
  for (const [at, word] of words.entries()) view.setBigUint64(8 * at, word, true);
  return new Uint8Array(view.buffer);
}
