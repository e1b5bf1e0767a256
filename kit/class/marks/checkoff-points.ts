// Whether a student's design has passed its check-off. A row is tied to the design by its hash,
// which covers the lab too, so a slip in the row's `lab` cell loses nothing.

import { designHash, HASH_BYTES } from "../../board/target.ts";
import { type Checkoff, variantLabel } from "../../course/checkoffs.ts";
import type { Course } from "../../course/course-file.ts";
import type { Lab } from "../../lab/lab.ts";
import type { Doubt } from "../problems.ts";
import type { MarkRecord } from "./mark-all.ts";

export interface CheckoffRows {
  /** Of the student and their partners, for any lab. */
  own: readonly Checkoff[];
  /** Those whose student is not in the gradebook. */
  strays: readonly Checkoff[];
  /** Whether any student has a row for this lab. */
  isListed: boolean;
}

export interface CheckoffVerdict {
  isEarned: boolean;
  /** Absent if there is no row to speak of. */
  message?: string;
  doubt?: Doubt;
}

const WHOLE_HASH = new RegExp(`^[0-9a-f]{${2 * HASH_BYTES}}$`, "i");

// A source that is neither of these, such as a TA's “FPGA”, is not known to be virtual.
const isOnBoard = ({ source }: Checkoff): boolean => source.toLowerCase() === "board";
const isEmulated = ({ source }: Checkoff): boolean => source.toLowerCase() === "emulated";

const doubtful = (message: string, needs: string): CheckoffVerdict => ({
  isEarned: false,
  doubt: { message, needs },
});

export function judgeCheckoffs(
  { lab, course }: { lab: Lab; course: Course },
  { own, strays, isListed }: CheckoffRows,
  { files, enrolment }: Pick<MarkRecord, "files" | "enrolment">,
): CheckoffVerdict {
  const hash = designHash(lab, files);
  const label = variantLabel(enrolment);
  const isOfDesign = (row: Checkoff): boolean => row.design_hash.toLowerCase() === hash;
  const isOfVariant = ({ variant }: Checkoff): boolean =>
    variant ? variant.toLowerCase() === label : !enrolment;
  const counts = (row: Checkoff): boolean =>
    row.passed && (course.virtual_checkoffs || isOnBoard(row));
  const rows = own.filter((row) => row.lab === lab.id || isOfDesign(row));

  const good = rows.find((row) => isOfDesign(row) && isOfVariant(row) && counts(row));
  if (good) {
    const where = isOnBoard(good) ? "a board" : "the virtual board";
    return { isEarned: true, message: `The check-off passed on ${where}.` };
  }
  const varied = rows.find((row) => isOfDesign(row) && !isOfVariant(row));
  if (varied && !rows.some((row) => isOfDesign(row) && isOfVariant(row)))
    return doubtful(
      varied.variant
        ? `The check-off was run as the variant “${varied.variant}”, and the work is marked as “${label}”.`
        : "The check-off does not say whose variant was run.",
      `Check the design off again. If it was run as the student’s own, put “${label}” under variant in the check-offs.`,
    );
  const stray = strays.find((row) => isOfDesign(row) && counts(row));
  if (stray)
    return doubtful(
      "This design passed a check-off under an id that is not in the gradebook.",
      `Correct the student “${stray.student}” in the check-offs.`,
    );
  const isUnclear = (row: Checkoff): boolean =>
    !WHOLE_HASH.test(row.design_hash) || (isOfDesign(row) && !isOnBoard(row) && !isEmulated(row));
  if (rows.some((row) => row.passed && isUnclear(row)))
    return doubtful(
      "The check-off does not say which design passed, or on what board.",
      `If this design passed on a board, give its row the design_hash ${hash} and the source board.`,
    );
  if (!isListed && !rows.length)
    return doubtful(
      "No check-offs have been given for this lab.",
      "Give the TAs’ checkoffs.csv, or take the check-off’s points out of the course.",
    );
  return { isEarned: false, message: whyNot(rows, isOfDesign) };
}

function whyNot(rows: Checkoff[], isOfDesign: (row: Checkoff) => boolean): string | undefined {
  const passed = rows.filter((row) => row.passed);
  if (passed.some(isOfDesign))
    return "The check-off passed on the virtual board, and this course needs a real one.";
  if (passed.length) return "The design that passed its check-off is not the one handed in.";
  return rows.length ? "The design did not pass its check-off." : undefined;
}
