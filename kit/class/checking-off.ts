// Who stands at a TA's bench: their files as grading would choose them, and whose variant is theirs.
import { InputError } from "../input.ts";
import type { Files, Lab } from "../labs/lab.ts";
import { type Enrolment, enrolmentOf } from "../labs/variants.ts";
import { type Course, courseOfOne, variantSeedOf } from "./course-file.ts";
import { type Dropped, uploadsAmong } from "./dropped.ts";
import { enrolmentFor, submissionOf } from "./handed-in.ts";
import { idKey } from "./ids.ts";
import { matchUploads } from "./matching.ts";
import { type Roster, rosterIn } from "./roster.ts";
import type { Person } from "./students.ts";
import { isNamedByLms, type NamedUpload } from "./upload-names.ts";

/** What one student handed in, or one file whose name is no one's. */
export interface Entry {
  key: string;
  label: string;
  student: Person;
  /** Where `student` came from. A bare file's name says nothing of whose it is. */
  knownBy: "gradebook" | "upload" | "nothing";
  uploads: NamedUpload[];
}

function entryOf(student: Person, uploads: NamedUpload[], isInBook: boolean): Entry {
  const path = uploads[0]?.path ?? "";
  const isNamed = isNamedByLms(path) || /^\d|\//.test(path);
  return {
    key: JSON.stringify([student.id, path]),
    label: student.name ? `${student.name} (${student.id})` : isInBook ? student.id : path,
    student,
    knownBy: isInBook ? "gradebook" : isNamed ? "upload" : "nothing",
    uploads,
  };
}

/** The gradebook's students who handed something in, and then the uploads that it does not know. */
export async function entriesAmong(dropped: readonly Dropped[], book?: Roster): Promise<Entry[]> {
  const all = await uploadsAmong(dropped, book ?? rosterIn([]));
  const inBook = book ? [...matchUploads(all, book).byStudent] : [];
  const taken = new Set(inBook.flatMap(([, uploads]) => uploads.map(({ read }) => read)));
  const others = [...matchUploads(all, rosterIn(all)).byStudent].filter(
    ([, uploads]) => !uploads.some(({ read }) => taken.has(read)),
  );
  const sorted = (entries: Entry[]) => entries.sort((a, b) => a.label.localeCompare(b.label));
  return [
    ...sorted(inBook.map(([student, uploads]) => entryOf(student, uploads, true))),
    ...sorted(others.map(([student, uploads]) => entryOf(student, uploads, false))),
  ];
}

export interface HandedIn {
  files: Files;
  claims?: Enrolment;
  /** Which copy was taken, if there were several. */
  notes: string[];
}

/** Several bare files may be one design. Two students' uploads never are. */
export async function readEntries(lab: Lab, entries: readonly Entry[]): Promise<HandedIn> {
  const [first] = entries;
  if (!first || (entries.length > 1 && entries.some(({ knownBy }) => knownBy !== "nothing")))
    throw new InputError("pick one student at a time");
  const uploads = entries.flatMap((entry) => entry.uploads);
  // Whose variant it is, is for `identify` to say.
  const terms = { course: courseOfOne(lab.id), lab };
  const { files, claims, problems } = await submissionOf(terms, first.student, uploads);
  const notes = problems.filter(({ kind }) => kind !== "variant").map(({ message }) => message);
  return { files, claims, notes };
}

interface Evidence {
  course: Course;
  lab: Pick<Lab, "id" | "template">;
  book?: Roster;
  entry?: Entry;
  claims?: Enrolment;
  /** What the TA typed or confirmed, if anything. */
  typed?: string;
}

export interface Identity {
  /** For the check-off's row. */
  id: string;
  name?: string;
  enrolment?: Enrolment;
  /** Why nothing may run yet. */
  needs?: string;
  /** The id that the exported file names. It counts only once the TA has confirmed it. */
  offer?: string;
}

function byGradebook(evidence: Evidence, book: Roster): Identity {
  const { entry, claims, typed = "" } = evidence;
  const student = entry?.knownBy === "gradebook" ? entry.student : book.find(typed);
  if (student) {
    const enrolment = enrolmentFor(evidence, student, claims);
    return { id: entry?.student === student ? student.id : typed, name: student.name, enrolment };
  }
  const needs = typed.trim() ? "The gradebook has no one with this id." : "Give the student’s id.";
  return { id: typed, needs, offer: claims?.student };
}

/** Canvas, Moodle and Brightspace name uploads by a number of their own, which no student types. */
const isLmsNumber = (id: string, { uploads }: Entry): boolean =>
  uploads.some(
    ({ owner, namedBy }) => idKey(owner) === idKey(id) && namedBy && namedBy !== "blackboard",
  );

export function identify(evidence: Evidence): Identity {
  const { course, lab, book, entry, claims, typed } = evidence;
  const seed = variantSeedOf(course, lab);
  const named = entry?.knownBy === "upload" && !seed ? entry.student.id : "";
  const id = typed ?? named;
  const offer = claims?.student;
  try {
    if (book) return byGradebook(evidence, book);
    if (!id.trim()) {
      const asked = seed ? "Give the id that this student types, or open the gradebook." : "";
      return { id, offer, needs: asked || "Give the student’s id." };
    }
    if (!seed) return { id };
    if (entry && isLmsNumber(id, entry) && idKey(offer ?? "") !== idKey(id)) {
      const needs = `${id} is the LMS’s own number. Give the id that this student types, or open the gradebook.`;
      return { id, offer, needs };
    }
    return { id, enrolment: enrolmentOf(id, seed) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { id, offer, needs: `${error.message}.` };
  }
}
