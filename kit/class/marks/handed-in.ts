// What one student handed in: which files count, and as whose variant.
import { compact } from "es-toolkit";
import { InputError } from "../../../base/errors.ts";
import type { Files } from "../../../base/files.ts";
import { type Course, variantSeedOf } from "../../course/course-file.ts";
import { idKey } from "../../course/ids.ts";
import { type Lab, variantOf } from "../../lab/lab.ts";
import { type Enrolment, enrolmentOf } from "../../variants/enrolment.ts";
import type { Adjustment } from "../gradebook/adjustments.ts";
import type { Person } from "../gradebook/students.ts";
import { type Doubt, type Problem, problemOf, Undecided } from "../problems.ts";
import { type Attempt, attemptAmong } from "../uploads/attempts.ts";
import { isWorkOn } from "../uploads/definitions.ts";
import { passedOverNote, readSubmission, type Submission } from "../uploads/submission.ts";
import { shown } from "../uploads/unpacking.ts";
import type { NamedUpload } from "../uploads/upload-names.ts";

export interface HandedIn {
  files: Files;
  /** Of the attempt that counts. */
  uploads: NamedUpload[];
  enrolment?: Enrolment;
  claims?: Enrolment;
  isForThisLab: boolean;
  problems: Problem[];
  /** Each may be why marks are lost. Full marks settle them all. */
  doubts: Doubt[];
}

/** What staff and the gradebook add to an upload. */
export interface Known extends Partial<Pick<Adjustment, "chosen" | "variant">> {
  /** Those who share the upload. The work may be on the variant of any of them. */
  team?: readonly Pick<Person, "ids">[];
  /** Only a gradebook ties an upload's id to the one that was typed. Without one, nothing can. */
  believesClaim?: boolean;
}

interface Assigned<SomeLab> {
  course: Course;
  lab: SomeLab;
}

const STANDARD = "standard";
const NAME_THE_VARIANT = `Put the id whose variant is to be marked, or ${STANDARD}, under variant in adjustments.csv.`;

/** Whose variant is marked. A student may have typed any id that their row has, but no one else's. */
export function enrolmentFor(
  { course, lab }: Assigned<Pick<Lab, "id" | "template">>,
  { ids, typedId }: Pick<Person, "ids" | "typedId">,
  claims?: Enrolment,
): Enrolment | undefined {
  const seed = variantSeedOf(course, lab);
  if (!seed) return undefined;
  if (claims && ids.includes(idKey(claims.student))) return enrolmentOf(claims.student, seed);
  if (typedId) return enrolmentOf(idKey(typedId), seed);
  throw new Undecided(
    "The id that this student’s variant is drawn from is not known.",
    `Give a gradebook that has their login. Or: ${NAME_THE_VARIANT}`,
  );
}

function enrolmentNamed({ course, lab }: Assigned<Lab>, variant: string): Enrolment | undefined {
  if (variant === STANDARD) return undefined;
  const seed = variantSeedOf(course, lab);
  if (seed) return enrolmentOf(variant, seed);
  throw new Undecided(
    `The adjustments ask for the variant of ${variant}, but the course does not vary ${lab.id}.`,
    "Give the course that has the variants.",
  );
}

const whose = (enrolment?: Enrolment): string =>
  enrolment
    ? `the variant of ${enrolment.student} with the seed ${enrolment.seed}`
    : "the standard lab";

/** A slip in typing an id and a copy of a friend's work look alike, so staff must tell them apart. */
function variantDoubt(
  lab: Lab,
  { exportName, claims }: Submission,
  enrolment: Enrolment | undefined,
  isTeam: boolean,
): Doubt | undefined {
  if (!exportName) {
    const message = "The upload is a team’s, and does not say whose variant it is for.";
    return isTeam && enrolment ? { message, needs: NAME_THE_VARIANT } : undefined;
  }
  if (variantOf(lab, claims).version === variantOf(lab, enrolment).version) return undefined;
  return {
    message: `The work was written for ${whose(claims)}, and was checked as ${whose(enrolment)}.`,
    needs: enrolment
      ? NAME_THE_VARIANT
      : `Give the course that has that seed, or put ${STANDARD} under variant in adjustments.csv.`,
  };
}

/** Brightspace keeps each attempt apart, though students send one only to add a file. */
function attemptDoubt({ uploads, others }: Attempt, { exportName }: Submission): Doubt | undefined {
  const kindOf = ({ name }: NamedUpload) => /\.(s?v|py|cpp|h|md)$/i.exec(name)?.[1]?.toLowerCase();
  const lacking = others.find(
    (each) => kindOf(each) && !uploads.map(kindOf).includes(kindOf(each)),
  );
  if (exportName || !lacking || !uploads.some(kindOf)) return undefined;
  return {
    message: `The latest attempt has nothing in place of ${shown(lacking.name)}, which an earlier one has.`,
    needs: `To grade it alone, put ${uploads[0]?.attempt} under file in adjustments.csv.`,
  };
}

const otherLabDoubt = ({ id }: Lab): Doubt => ({
  message: `The upload has nothing that ${id} asks for, so it may be for another lab.`,
  needs: "Check the lab and the download. If both are right, set an override in adjustments.csv.",
});

function notesOn({ uploads, others }: Attempt, { passedOver }: Submission): string[] {
  const attempts = new Set([...uploads, ...others].map(({ attempt }) => attempt)).size;
  const notes: string[] = [];
  if (attempts > 1)
    notes.push(`Of ${attempts} attempts, that of ${uploads[0]?.attempt} was graded.`);
  if (passedOver.length) notes.push(passedOverNote(passedOver));
  return notes;
}

/** Throws an InputError if there is nothing to grade, which is `Undecided` if staff can mend that. */
export async function submissionOf(
  terms: Assigned<Lab>,
  student: Pick<Person, "id" | "ids" | "typedId" | "name">,
  all: readonly NamedUpload[],
  { chosen = [], variant, team = [], believesClaim }: Known = {},
): Promise<HandedIn> {
  const { lab } = terms;
  const real = all.filter(({ isTextEntry }) => !isTextEntry);
  if (!real.length) throw new InputError("it is text or a link typed into the LMS, and not a file");
  const attempt = attemptAmong(real, chosen);
  const named = attempt.uploads.map((upload) => ({ ...upload, path: upload.name }));
  const submission = await readSubmission(lab, named, chosen);
  const { files, claims, exportName } = submission;
  const ids = [student, ...team].flatMap((member) => member.ids);
  if (believesClaim && claims) ids.push(idKey(claims.student));
  const enrolment = variant
    ? enrolmentNamed(terms, variant)
    : enrolmentFor(terms, { ...student, ids }, claims);
  const otherVariant = variant
    ? undefined
    : variantDoubt(lab, submission, enrolment, team.length > 0);
  const isForThisLab = exportName !== undefined || isWorkOn(lab, files);
  const doubts = compact([
    otherVariant,
    chosen.length ? undefined : attemptDoubt(attempt, submission),
    isForThisLab ? undefined : otherLabDoubt(lab),
  ]);
  const problems = notesOn(attempt, submission).map((note) =>
    problemOf("duplicate", student, note),
  );
  if (otherVariant) problems.push(problemOf("variant", student, otherVariant.message));
  return { files, uploads: attempt.uploads, enrolment, claims, isForThisLab, problems, doubts };
}
