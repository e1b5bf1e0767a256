// Files as text that fits in a link.
import { fromBase64any, toBase64url } from "@exodus/bytes/base64.js";
import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import { InputError } from "../../base/errors.ts";
import type { Files } from "../../base/files.ts";
import { filesSchema } from "./history.ts";

/** Room for the largest source that is allowed, in any alphabet. A bomb is cut here, and fails to parse. */
const MAX_BYTES = 2 ** 20;
const MAX_LINK_CHARACTERS = 400_000;

export function packFiles(files: Files): string {
  return toBase64url(deflateSync(strToU8(JSON.stringify(files)), { level: 9 }));
}

export function unpackFiles(text: string): Files {
  try {
    // Mail may have wrapped a long link.
    const packed = fromBase64any(text.slice(0, MAX_LINK_CHARACTERS).replace(/\s/g, ""));
    const json = strFromU8(inflateSync(packed, { out: new Uint8Array(MAX_BYTES) }));
    return filesSchema.parse(JSON.parse(json));
  } catch {
    throw new InputError(
      "This link is damaged or cut short. Ask for it again, or for an exported file.",
    );
  }
}
