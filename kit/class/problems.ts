import { InputError } from "../../base/errors.ts";

/** What an instructor should look at, with the heading that each kind has in the report. */
export const PROBLEM_KINDS = {
  withheld: "Grades withheld",
  unmatched: "Uploads that match no student",
  unreadable: "Unreadable uploads",
  override: "Grades set by staff",
  stopped: "Stopped by a limit of work or memory",
  duplicate: "More than one upload",
  late: "Late",
  draft: "Drafts, graded though never submitted",
  missing: "No upload",
  kept: "Cells left as they were",
  variant: "Written for another variant",
  identical: "The same source as another student",
  checkoff: "Check-offs that do not count",
} as const;

export interface Problem {
  kind: keyof typeof PROBLEM_KINDS;
  /** The gradebook's id, or the one in an unmatched upload's name. */
  student: string;
  name: string;
  /** What is so. The student may read it. */
  message: string;
  /** What staff must do before there can be a grade. */
  needs?: string;
}

/** Something that a grade depends on, and that pqlab cannot know. */
export type Doubt = Required<Pick<Problem, "message" | "needs">>;

/** A doubt that leaves nothing to mark. */
export class Undecided extends InputError implements Doubt {
  readonly needs: string;

  constructor(message: string, needs: string) {
    super(message);
    this.needs = needs;
  }
}

type Who = { id: string; name: string };

export const problemOf = (
  kind: Problem["kind"],
  { id, name }: Who,
  message: string,
  needs?: string,
): Problem => ({ kind, student: id, name, message, ...(needs && { needs }) });

export const withheld = (student: Who, { message, needs }: Doubt): Problem =>
  problemOf("withheld", student, message, needs);

/** For staff. */
export const inFull = ({ message, needs }: Problem): string =>
  needs ? `${message} ${needs}` : message;
