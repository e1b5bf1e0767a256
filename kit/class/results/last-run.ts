// What a results folder remembers of its earlier runs. docs/formats.md describes the record.
import { InputError } from "../../../base/errors.ts";
import { idKey } from "../../course/ids.ts";
import { type ImportRow, lmsNumber, type Student } from "../gradebook/gradebook.ts";
import type { Doubt } from "../problems.ts";
import { readRecord, type Shelf } from "../shelf.ts";
import type { ClassResult } from "./summary.ts";

export const LAST_RUN = "state/last-run.json";

/** One student's cell in the LMS. */
interface Cell {
  /** What the gradebook had in it when a grade was last exported for it. */
  seen?: string;
  /** Every grade that has been exported for it, any of which may have been imported. */
  exported: number[];
}

export interface LastRun {
  format: 1;
  lab: string;
  /** The rest is absent until a run has ended. */
  grades?: [id: string, grade: number | null][];
  column?: string;
  cells?: [id: string, cell: Cell][];
  /** The digest of prose.csv as it was written. */
  prose?: string;
}

export async function readLastRun(shelf: Shelf, lab: string): Promise<LastRun | undefined> {
  const last = await readRecord<LastRun>(shelf, LAST_RUN);
  if (last && last.lab !== lab)
    throw new InputError(`that folder holds the results of ${last.lab}: give each lab its own`);
  return last;
}

export const writeLastRun = (shelf: Shelf, run: LastRun): Promise<void> =>
  shelf.write(LAST_RUN, JSON.stringify(run));

export function changesSince(
  last: LastRun | undefined,
  scores: ClassResult["scores"],
): ClassResult["changed"] {
  if (!last?.grades) return [];
  const before = new Map(last.grades);
  return scores
    .map(({ student, name, grade }) => ({
      student,
      name,
      before: before.get(idKey(student)) ?? null,
      after: grade,
    }))
    .filter((change) => change.before !== change.after);
}

/** What has been exported for one column of the LMS. */
export class Exports {
  readonly #cells: Map<string, Cell>;

  constructor({ grades = [], column, cells }: Partial<LastRun> = {}, title: string) {
    if (cells) {
      // What went to another column says nothing of this one.
      this.#cells = new Map(column === title ? cells : []);
      return;
    }
    // Format 1 at first kept only the last grades.
    this.#cells = new Map();
    for (const [id, grade] of grades)
      if (grade !== null) this.#cells.set(id, { exported: [grade] });
  }

  get cells(): LastRun["cells"] {
    return [...this.#cells];
  }

  /** A regrade must not undo what staff have since typed into the LMS. */
  doubtAbout({ id, before }: Student, grade: number): Doubt | undefined {
    const { seen, exported = [] } = this.#cells.get(idKey(id)) ?? {};
    const isAsLeft = seen === undefined || !before || before === seen;
    if (isAsLeft || [grade, lmsNumber(seen), ...exported].includes(lmsNumber(before)))
      return undefined;
    return {
      message: `The grade has been changed to ${before} in the LMS, and the work now earns ${grade}.`,
      needs: "Put the one that is to stand under override in adjustments.csv.",
    };
  }

  /** Notes the grade, and gives its row of the file to import. */
  add(student: Student, grade: number, now: Date): ImportRow {
    const { exported = [] } = this.#cells.get(idKey(student.id)) ?? {};
    const cell = { seen: student.before, exported: [...new Set([...exported, grade])] };
    this.#cells.set(idKey(student.id), cell);
    return { student, grade, regradedAt: cell.exported.length > 1 ? now : undefined };
  }
}
