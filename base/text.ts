import { legacyHookDecode } from "@exodus/bytes/encoding-browser.js";
import { InputError } from "./errors.ts";

export function excerpt(text: string, length = 24): string {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}

/**
 * A text file in UTF-8, or in UTF-16 if its byte-order mark says so, with any line ends. ASCII
 * survives from older encodings too, whose other letters become U+FFFD.
 */
export function decodeText(bytes: Uint8Array, name: string): string {
  const text = legacyHookDecode(bytes, "utf-8");
  if (text.includes("\0") || text.startsWith("%PDF-"))
    throw new InputError(`${name} is not a text file. If it is text, save it as UTF-8`);
  return text.replace(/\r\n?/g, "\n");
}
