// Joins uploads to the roster on ids.
import { isEqual } from "es-toolkit";
import { excerpt } from "../../../base/text.ts";
import { idKey } from "../../course/ids.ts";
import type { Roster } from "../gradebook/roster.ts";
import type { Person } from "../gradebook/students.ts";
import { type Problem, problemOf } from "../problems.ts";
import { type NamedUpload, nameUploads } from "../uploads/upload-names.ts";
import { climbsOut, type Upload } from "../uploads/uploads.ts";

/** Only its ASCII is known of a name from a sheet in an older encoding. */
function wordsOf(name: string): string[] {
  const letters = name.includes("\ufffd") ? /[a-z]{2,}/g : /\p{L}{2,}/gu;
  return name.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().match(letters) ?? [];
}

const sameName = (one: string, other: string): boolean =>
  isEqual(wordsOf(one).sort(), wordsOf(other).sort());

/** In a file's name, Moodle turns underscores into spaces and drops what a path cannot hold. */
const asMoodleWrites = (group: string): string =>
  group
    .normalize("NFC")
    .replaceAll("_", " ")
    .replace(/[&<>"'`|:\\/]/g, "")
    .trim();

function ownersOf<Member extends Person>(upload: NamedUpload, roster: Roster<Member>): Member[] {
  const { owner, shownAs = "", namedBy } = upload;
  const team = roster.students.filter(
    ({ group }) => group && asMoodleWrites(group) === asMoodleWrites(shownAs),
  );
  // Team_1 and Team 1 are written alike, so if the class has both, the upload matches neither.
  if (team.length) return new Set(team.map(({ group }) => group)).size === 1 ? team : [];
  const student = roster.find(owner);
  if (!student) return [];
  // The LMS's number for someone who has left may be another's student number.
  if (namedBy === roster.lms && idKey(student.id) !== idKey(owner)) return [];
  // Moodle numbers teams too, and a team's number may be some participant's. So the name in the
  // upload must share a word with the student's, where there are two names to compare.
  const theirs = wordsOf(shownAs);
  const ours = wordsOf(student.name);
  const isComparable = theirs.length && ours.length && theirs[0] !== "participant";
  return isComparable && !theirs.some((word) => ours.includes(word)) ? [] : [student];
}

function unmatched(uploads: NamedUpload[], roster: Roster): Problem {
  const { owner = "", shownAs = "", path = "" } = uploads[0] ?? {};
  const alike = roster.students.filter(({ name }) => shownAs && sameName(name, shownAs));
  const guess = alike.length
    ? ` The name is that of ${alike.map(({ id }) => id).join(" and ")}.`
    : "";
  return problemOf(
    "unmatched",
    { id: owner, name: shownAs },
    `${excerpt(path, 100)} has no id of the gradebook.${guess}`,
    `To grade it, put ${owner} under upload in adjustments.csv.`,
  );
}

/** Gives all of each student's uploads, of every attempt. `given` are those that staff have matched. */
export function matchUploads<Member extends Person>(
  all: readonly Upload[],
  roster: Roster<Member>,
  given: ReadonlyMap<Member, { upload?: string }> = new Map(),
) {
  const assigned = Map.groupBy(given.keys(), (student) => idKey(given.get(student)?.upload ?? ""));
  assigned.delete("");
  const byStudent = new Map<Member, NamedUpload[]>();
  const strays: NamedUpload[] = [];
  const problems: Problem[] = [];
  for (const upload of nameUploads(all, roster)) {
    const owners = assigned.get(idKey(upload.owner)) ?? ownersOf(upload, roster);
    for (const student of owners)
      byStudent.set(student, [...(byStudent.get(student) ?? []), upload]);
    if (owners.length) continue;
    if (climbsOut(upload.path)) {
      const message = `${excerpt(upload.path, 100)} climbs out of its folder, and was refused.`;
      problems.push(problemOf("unreadable", { id: "", name: "" }, message));
    } else strays.push(upload);
  }
  for (const uploads of Map.groupBy(strays, ({ owner }) => owner).values())
    problems.push(unmatched(uploads, roster));
  return { byStudent, problems };
}
