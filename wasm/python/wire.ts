// Data crosses to and from Python as JSON, with bytes as {"$bytes": hex}. See pqlab_bridge.py.
import { fromHex, toHex } from "../hex.ts";

export function encode(value: unknown): string {
  return JSON.stringify(value ?? null, function (this: Record<string, unknown>, key, item) {
    // `item` has been through toJSON, which would hide a Node Buffer.
    const original = this[key];
    return original instanceof Uint8Array ? { $bytes: toHex(original) } : item;
  });
}

export function decode(text: string): unknown {
  return JSON.parse(text, (_, item) =>
    typeof item?.$bytes === "string" ? fromHex(item.$bytes) : item,
  );
}
