import { hexToBytes } from "@noble/hashes/utils.js";
import { InputError } from "./errors.ts";

/** Hex in either case, with spaces, commas, colons or 0x. `size` is in bytes. */
export function parseHex(text: string, size?: number): Uint8Array {
  const groups = text.split(/[\s,:]+/).map((group) => group.replace(/^0x/i, ""));
  const digits = groups.join("");
  const stray = /[^0-9a-f]/iu.exec(digits);
  if (stray) throw new InputError(`“${stray[0]}” is not a hex digit: use 0 to 9 and a to f`);
  if (digits.length % 2) {
    throw new InputError(`${digits.length} hex digits is an odd number, and a byte takes two`);
  }
  if (size !== undefined && digits.length !== 2 * size) {
    throw new InputError(
      `${size} bytes (${2 * size} hex digits) are needed, not ${digits.length / 2}`,
    );
  }
  return hexToBytes(digits);
}

/** `name` is what the message calls it. */
export function parseWhole(text: string, low: number, high: number, name: string): number {
  const value = /^\s*[+-]?\d+\s*$/.test(text) ? Number(text) : Number.NaN;
  if (value >= low && value <= high) return value;
  throw new InputError(`${name} must be a whole number from ${low} to ${high}`);
}

/** A decimal point or a decimal comma. A comma before three digits could be either, and is refused. */
export function parseDecimal(text: string, low: number, high: number, name: string): number {
  if (/^\s*[1-9]\d*,\d{3}\s*$/.test(text))
    throw new InputError(`Write ${text.trim()} with a decimal point, or with no comma`);
  const value = /^\s*(\d+[.,]?\d*|[.,]\d+)\s*$/.test(text)
    ? Number(text.replace(",", "."))
    : Number.NaN;
  if (value >= low && value <= high) return value;
  throw new InputError(`${name} must be a number from ${low} to ${high}`);
}

/** Text as UTF-8, or hex, of at most `maxBytes`. */
export function parseBytes(text: string, format: "text" | "hex", maxBytes: number): Uint8Array {
  const bytes = format === "hex" ? parseHex(text) : new TextEncoder().encode(text);
  if (bytes.length > maxBytes)
    throw new InputError(`That is ${bytes.length} bytes, and the limit is ${maxBytes}`);
  return bytes;
}
