// Earlier states of one lab's files, newest first.
import { z } from "zod";
import { isSame } from "../../base/files.ts";

export const filesSchema = z.record(z.string(), z.string());

export const historySchema = z.array(
  z.looseObject({
    /** Milliseconds since 1970. */
    at: z.number(),
    why: z.string(),
    files: filesSchema,
  }),
);

export type History = z.infer<typeof historySchema>;

/** The reasons that pqlab looks for again. They are stored, so their words cannot change. */
export const WHY = {
  reset: "Before a reset",
  import: "Before an import",
  otherTab: "From another tab",
} as const;

export const MAX_VERSIONS = 40;
/** So that a term's export stays a few megabytes. */
export const MAX_HISTORY_CHARACTERS = 250_000;

/** How the reasons for runs and edits begin. Format 1 stores no other mark of their kind. */
const ROUTINE = ["Run", "Edit"];

/** Runs and edits are many, and go first. A copy of something that was overwritten goes last. */
const isRoutine = ({ why }: History[number]): boolean =>
  ROUTINE.some((start) => why.startsWith(start));

/** Each state once. */
export function joined(history: History): History {
  const kept: History = [];
  for (const version of history.toSorted((a, b) => b.at - a.at)) {
    const twin = kept.findIndex(({ files }) => isSame(files, version.files));
    const other = kept[twin];
    if (!other) kept.push(version);
    else if (isRoutine(other) && !isRoutine(version)) kept[twin] = { ...other, why: version.why };
  }
  return kept;
}

/** Each state once, within the limits. The newest always stays. */
export function tidied(history: History, maxCharacters = MAX_HISTORY_CHARACTERS): History {
  const kept = joined(history);
  while (
    kept.length > MAX_VERSIONS ||
    (kept.length > 1 && JSON.stringify(kept).length > maxCharacters)
  ) {
    const oldestRoutine = kept.findLastIndex(isRoutine);
    if (oldestRoutine > 0) kept.splice(oldestRoutine, 1);
    else kept.pop();
  }
  return kept;
}
