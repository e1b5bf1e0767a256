// Files as text that fits in a link.
import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import { InputError } from "../../base/errors.ts";
import type { Files } from "../../base/files.ts";
import { filesSchema } from "./history.ts";

/** Room for the largest source that is allowed, in any alphabet. A bomb is cut here, and fails to parse. */
const MAX_BYTES = 2 ** 20;
const MAX_LINK_CHARACTERS = 400_000;

export function packFiles(files: Files): string {
  const bytes = deflateSync(strToU8(JSON.stringify(files)), { level: 9 });
  return btoa(strFromU8(bytes, true)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export function unpackFiles(text: string): Files {
  try {
    const bytes = strToU8(
      atob(text.slice(0, MAX_LINK_CHARACTERS).replaceAll("-", "+").replaceAll("_", "/")),
      true,
    );
    return filesSchema.parse(
      JSON.parse(strFromU8(inflateSync(bytes, { out: new Uint8Array(MAX_BYTES) }))),
    );
  } catch {
    throw new InputError(
      "This link is damaged or cut short. Ask for it again, or for an exported file.",
    );
  }
}
