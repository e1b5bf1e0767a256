// A browser needs a lab's checks, and checks know the right results. So a site holds them deflated,
// where nobody reads an answer by opening a file. This is no secrecy: private checks are.
import { fromBase64, toBase64 } from "@exodus/bytes/base64.js";
import { omit, pick } from "es-toolkit";
import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";

const TELLING = [
  "checksSource",
  "pythonSource",
  "boardSource",
  "supplied",
  "spec",
  "hints",
  "template",
];

/** A lab or a board's target, as a site holds it. */
export function packed(whole: object): object {
  const fields = whole as Record<string, unknown>;
  const bytes = deflateSync(strToU8(JSON.stringify(pick(fields, TELLING))));
  return { ...omit(fields, TELLING), packed: toBase64(bytes) };
}

export function unpacked<Whole>(held: object): Whole {
  const { packed: text, ...plain } = held as { packed: string };
  return { ...plain, ...JSON.parse(strFromU8(inflateSync(fromBase64(text)))) };
}
