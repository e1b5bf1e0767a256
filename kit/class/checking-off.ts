// Who stands at a TA's bench: their files as grading would choose them, and whose variant is theirs.
import { InputError } from "../../base/errors.ts";
import type { Files } from "../../base/files.ts";
import { type Course, courseOfOne, variantSeedOf } from "../course/course-file.ts";
import { idKey } from "../course/ids.ts";
import type { Lab } from "../lab/lab.ts";
import { type Enrolment, enrolmentOf } from "../variants/enrolment.ts";
import { type Dropped, uploadsAmong } from "./dropped.ts";
import { type Roster, rosterIn } from "./gradebook/roster.ts";
import type { Person } from "./gradebook/students.ts";
import { enrolmentFor, submissionOf } from "./marks/handed-in.ts";
import { matchUploads } from "./marks/matching.ts";
import { Undecided } from "./problems.ts";
import { attemptAmong } from "./uploads/attempts.ts";
import { unpack } from "./uploads/unpacking.ts";
import { isNamedByLms, type NamedUpload } from "./uploads/upload-names.ts";

/** What one student handed in, or one file whose name is no one's. */
export interface Entry {
  key: string;
  label: string;
  student: Person;
  /** Where `student` came from. A bare file's name says nothing of whose it is. */
  knownBy: "gradebook" | "upload" | "nothing";
  uploads: NamedUpload[];
  /** All whom the gradebook gives these uploads to. */
  team: Person[];
}

function entryOf(student: Person, uploads: NamedUpload[], team: Person[]): Entry {
  const path = uploads[0]?.path ?? "";
  const known = { key: JSON.stringify([student.id, path]), student, uploads, team };
  const name = student.name && `${student.name} (${student.id})`;
  if (team.length) return { ...known, label: name || student.id, knownBy: "gradebook" };
  // A folder's name, or a number that starts a file's, is taken for an id.
  const isNamed = isNamedByLms(path) || /^\d|\//.test(path);
  return { ...known, label: name || path, knownBy: isNamed ? "upload" : "nothing" };
}

/** The gradebook's students who handed something in, and then the uploads that it does not know. */
export async function entriesAmong(dropped: readonly Dropped[], book?: Roster): Promise<Entry[]> {
  const all = await uploadsAmong(dropped, book ?? rosterIn([]));
  const inBook = book ? [...matchUploads(all, book).byStudent] : [];
  // Naming copies an upload, and its `read` is what stays the same.
  const taken = new Set(inBook.flatMap(([, uploads]) => uploads.map(({ read }) => read)));
  const others = [...matchUploads(all, rosterIn(all)).byStudent].filter(
    ([, uploads]) => !uploads.some(({ read }) => taken.has(read)),
  );
  const teamOf = ([first]: NamedUpload[]): Person[] =>
    inBook.filter(([, uploads]) => uploads[0] === first).map(([student]) => student);
  const sorted = (entries: Entry[]) => entries.sort((a, b) => a.label.localeCompare(b.label));
  return [
    ...sorted(inBook.map(([student, uploads]) => entryOf(student, uploads, teamOf(uploads)))),
    ...sorted(others.map(([student, uploads]) => entryOf(student, uploads, []))),
  ];
}

export interface Design {
  files: Files;
  claims?: Enrolment;
  /** Which copy was taken, if there were several. */
  notes: string[];
}

/** Grading would withhold this student's grade. At the bench, the student can say which counts. */
export class WhichCopy extends InputError {
  readonly options: string[];

  constructor(message: string, options: string[]) {
    super(message);
    this.options = options;
  }
}

/** The attempts if their order is in doubt, or else the files of the one that counts. */
async function copiesAmong(all: NamedUpload[], chosen: readonly string[]): Promise<string[]> {
  try {
    const { uploads } = attemptAmong(all, chosen);
    const { texts } = await unpack(uploads.map((upload) => ({ ...upload, path: upload.name })));
    return texts.map(({ path }) => path).filter((path) => !chosen.includes(path));
  } catch (error) {
    if (!(error instanceof Undecided)) throw error;
    return [...new Set(all.map(({ attempt }) => attempt ?? "undated"))];
  }
}

/** Several bare files may be one design. Two students' uploads never are. */
export async function readEntries(
  lab: Lab,
  entries: readonly Entry[],
  chosen: string[] = [],
): Promise<Design> {
  const [first] = entries;
  if (!first || (entries.length > 1 && entries.some(({ knownBy }) => knownBy !== "nothing")))
    throw new InputError("pick one student at a time");
  const uploads = entries.flatMap((entry) => entry.uploads);
  // A course with no variants: `identify` settles whose variant is run.
  const terms = { course: courseOfOne(lab.id), lab };
  try {
    const read = await submissionOf(terms, first.student, uploads, { chosen });
    const notes = read.problems.filter(({ kind }) => kind !== "variant");
    return { files: read.files, claims: read.claims, notes: notes.map(({ message }) => message) };
  } catch (error) {
    if (!(error instanceof Undecided)) throw error;
    throw new WhichCopy(error.message, await copiesAmong(uploads, chosen));
  }
}

interface Clues {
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
  /** The text of the field for an id. It is absent if the gradebook leaves nothing to ask. */
  asked?: string;
  /** Why nothing may run yet. */
  needs?: string;
  /** The id that the exported file names. It counts only once the TA has confirmed it. */
  offer?: string;
}

/** Nothing if the gradebook lacks the student's login, or a team's upload does not say whose it is. */
function variantByGradebook(clues: Clues, student: Person): Enrolment | undefined {
  const { entry, claims } = clues;
  const team = entry?.team.length ? entry.team : [student];
  const claimant = claims && team.find(({ ids }) => ids.includes(idKey(claims.student)));
  if (claimant) return enrolmentFor(clues, claimant, claims);
  return team.length === 1 && student.typedId ? enrolmentFor(clues, student) : undefined;
}

/** Canvas, Moodle and Brightspace name uploads by a number of their own, which no student types. */
function isLmsNumber(id: string, { entry, book }: Clues): boolean {
  const student = book?.find(id);
  if (student) return !student.typedId && idKey(student.id) === idKey(id);
  return Boolean(
    entry?.uploads.some(
      ({ owner, namedBy }) => idKey(owner) === idKey(id) && namedBy && namedBy !== "blackboard",
    ),
  );
}

/** Throws an InputError that says what to type. */
function variantByWord(clues: Clues, id: string, seed: string): Enrolment {
  const { entry, book, claims } = clues;
  if (entry && entry.team.length > 1) {
    const member = entry.team.find(({ ids }) => ids.includes(idKey(id)));
    if (!member) throw new InputError("Give the id of the member whose variant this team used");
    if (member.typedId) return enrolmentOf(idKey(member.typedId), seed);
  }
  const ask = `Give the id that this student types${book ? "" : ", or open the gradebook"}`;
  if (!id.trim()) throw new InputError(ask);
  if (isLmsNumber(id, clues) && idKey(claims?.student ?? "") !== idKey(id))
    throw new InputError(`${id} is the LMS’s own number. ${ask}`);
  return enrolmentOf(id, seed);
}

export function identify(clues: Clues): Identity {
  const { course, lab, book, entry, claims, typed } = clues;
  const seed = variantSeedOf(course, lab);
  const offer = claims?.student;
  const asked = typed ?? (entry?.knownBy === "upload" && !seed ? entry.student.id : "");
  const listed = entry?.knownBy === "gradebook" ? entry.student : undefined;
  const student = listed ?? book?.find(asked);
  const who = listed
    ? { id: listed.id, name: listed.name }
    : { id: asked, name: student?.name, asked };
  if (!who.id.trim() && (book || !seed)) return { ...who, offer, needs: "Give the student’s id." };
  if (book && !student) return { ...who, offer, needs: "The gradebook has no one with this id." };
  if (!seed) return who;
  try {
    const known = student && variantByGradebook(clues, student);
    if (known) return { ...who, enrolment: known };
    return { ...who, asked, enrolment: variantByWord(clues, asked, seed) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { ...who, asked, offer, needs: `${error.message}.` };
  }
}
