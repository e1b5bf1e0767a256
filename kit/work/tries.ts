// The designs that #/hls has measured, oldest first. They are saved with that page's work.
import { z } from "zod";
import { isSame } from "../../base/files.ts";
import { filesSchema } from "./history.ts";

export const MAX_TRIES = 20;

const trySchema = z.object({
  number: z.number(),
  files: filesSchema,
  top: z.string(),
  /** Simulated, of the slowest call. */
  cycles: z.number(),
  /** Estimated. */
  lut: z.number(),
  dsp: z.number(),
});

export const triesSchema = z.array(trySchema);

export type Try = z.infer<typeof trySchema>;
export type TriedDesign = Pick<Try, "files" | "top">;

export const isSameDesign = (a: TriedDesign, b: TriedDesign): boolean =>
  a.top === b.top && isSame(a.files, b.files);

/** A design that was tried before keeps its number. Past the limit, the oldest try goes. */
export function withTry(tries: readonly Try[], made: Omit<Try, "number">): Try[] {
  const twin = tries.find((each) => isSameDesign(each, made));
  if (twin) return tries.map((each) => (each === twin ? { ...made, number: twin.number } : each));
  const number = (tries.at(-1)?.number ?? 0) + 1;
  return [...tries, { ...made, number }].slice(-MAX_TRIES);
}
