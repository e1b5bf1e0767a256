// Which of a student's attempts counts, where the LMS hands over all of them.
import { Undecided } from "../problems.ts";
import type { NamedUpload } from "./upload-names.ts";

export interface Attempt {
  uploads: NamedUpload[];
  /** The files of the student's other attempts. */
  others: NamedUpload[];
}

/** The latest, unless staff have `chosen` one by its date. */
export function attemptAmong(all: readonly NamedUpload[], chosen: readonly string[] = []): Attempt {
  const byDate = Map.groupBy(all, ({ attempt }) => attempt ?? "undated");
  const attempts = [...byDate].map(([date, uploads]) => ({
    date,
    uploads,
    at: uploads[0]?.at ?? "",
  }));
  const picked = attempts.find(({ date }) => chosen.includes(date));
  if (!picked && attempts.length > 1 && attempts.some(({ at }) => !at))
    throw new Undecided(
      `The order of the attempts ${attempts.map(({ date }) => `“${date}”`).join(", ")} is not known.`,
      "Put the date of the one to grade under file in adjustments.csv.",
    );
  const latest = attempts.toSorted((a, b) => a.at.localeCompare(b.at)).at(-1);
  const uploads = (picked ?? latest)?.uploads ?? [];
  return { uploads, others: all.filter((upload) => !uploads.includes(upload)) };
}
