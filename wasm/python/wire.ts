// Data crosses to and from Python as JSON, with bytes as {"$bytes": hex}. See pqlab_bridge.py.
import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";

const isPlain = (value: unknown): boolean => typeof value !== "object" || value === null;

/** A replacer or reviver would be called for every coefficient, which is slow. */
function converted(value: unknown, convert: (item: object) => unknown): unknown {
  if (isPlain(value)) return value;
  const inner = (item: unknown): unknown => converted(item, convert);
  if (Array.isArray(value)) return value.every(isPlain) ? value : value.map(inner);
  return (
    convert(value as object) ??
    Object.fromEntries(Object.entries(value as object).map(([key, item]) => [key, inner(item)]))
  );
}

export function encode(value: unknown): string {
  return JSON.stringify(
    converted(value ?? null, (item) =>
      item instanceof Uint8Array ? { $bytes: bytesToHex(item) } : undefined,
    ),
  );
}

export function decode(text: string): unknown {
  return converted(JSON.parse(text), (item) =>
    "$bytes" in item && typeof item.$bytes === "string" ? hexToBytes(item.$bytes) : undefined,
  );
}
