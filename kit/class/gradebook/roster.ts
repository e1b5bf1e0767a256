// A class's students by their ids: from a gradebook, or when there is only the download to say.

import { InputError } from "../../../base/errors.ts";
import type { SavedFile } from "../../../base/sheet.ts";
import { excerpt } from "../../../base/text.ts";
import { idKey } from "../../course/ids.ts";
import { nameUploads } from "../uploads/upload-names.ts";
import { climbsOut, type Upload } from "../uploads/uploads.ts";
import { gradebookSheet, type Lms, lmsOf, type Person, peopleIn } from "./students.ts";

export class Roster<Member extends Person = Person> {
  readonly students: Member[];
  readonly lms: Lms;
  readonly #byId = new Map<string, Member>();

  /** `source` is the file's name, for messages. */
  constructor(students: Member[], lms: Lms, source: string) {
    this.students = students;
    this.lms = lms;
    for (const student of students) {
      const twin = this.find(student.id);
      if (twin)
        throw new InputError(
          `${source} has the id ${excerpt(student.id)} in rows ${twin.row + 1} and ${student.row + 1}`,
        );
      this.#byId.set(idKey(student.id), student);
    }
    // A row's other ids find it too, unless another row has the same id anywhere.
    const pairs = students.flatMap((student) =>
      [...new Set(student.ids)].map((id) => ({ id, student })),
    );
    for (const [id, holders] of Map.groupBy(pairs, (pair) => pair.id)) {
      const [holder] = holders;
      if (holder && holders.length === 1) this.#byId.set(id, holder.student);
    }
  }

  /** By any id that their row has. */
  find(id: string): Member | undefined {
    return this.#byId.get(idKey(id));
  }
}

/** The students of a gradebook, when none of its columns is to be filled. */
export function readRoster(file: SavedFile, idColumn?: string): Roster {
  const sheet = gradebookSheet(file, idColumn);
  return new Roster(peopleIn(sheet, idColumn), lmsOf(sheet), file.name);
}

export function rosterIn(uploads: readonly Upload[]): Roster {
  // In a plain name, such as 41001_fqmul.sv, only a number can be told from what follows it.
  const named = nameUploads(uploads, { find: (id) => /^\d+$/.test(id) });
  const byId = new Map<string, Person>();
  for (const { path, owner, shownAs = "", namedBy } of named) {
    if (!owner || climbsOut(path)) continue;
    // The other systems name uploads by numbers that students never see.
    const isTyped = !namedBy || namedBy === "blackboard";
    byId.set(idKey(owner), {
      id: owner,
      ids: [idKey(owner)],
      typedId: isTyped ? owner : "",
      name: shownAs,
      row: 0,
      group: "",
      status: "",
      isTest: false,
    });
  }
  return new Roster([...byId.values()], "plain", "the download");
}
