// The instructor's own export from Canvas, Moodle, Blackboard or Brightspace, or a plain roster,
// and the file that goes back to it.

import { InputError } from "../../../base/errors.ts";
import type { Piece, SavedFile, Sheet } from "../../../base/sheet.ts";
import { excerpt } from "../../../base/text.ts";
import { columnFor, type Wanted } from "./column.ts";
import { Roster } from "./roster.ts";
import {
  gradebookSheet,
  isIdentifying,
  lmsOf,
  type Person,
  peopleIn,
  pointsRowOf,
} from "./students.ts";

const POINTS_IN_TITLE = /(?:Total Pts:(?: up to)?|MaxPoints:)\s*(\d+(?:[.,]\d+)?)/i;
const MOODLE_DATE = "Last modified (grade)";
const BRIGHTSPACE_END = "End-of-Line Indicator";
/** Of a new column, and of one in a plain list. */
const USUAL_POINTS = 100;

export interface Student extends Person {
  /** Why the cell must stay as it is. */
  frozen?: string;
  /** What full marks come to. */
  points: number;
  /** What the cell holds already. */
  before: string;
}

/** A row of the file to import. */
export interface Entry {
  student: Student;
  grade: number;
  /** When it took the place of a grade that an earlier run exported. */
  regradedAt?: Date;
}

export const numberIn = (cell: string): number =>
  cell
    ? Number(
        cell
          .normalize("NFKC")
          .replace(/[.,](?=\d{3}[.,])/, "")
          .replace(",", "."),
      )
    : Number.NaN;

function pointsOf(sheet: Sheet, row: number, column?: number, pointsRow = -1): number {
  if (column === undefined) return USUAL_POINTS;
  const title = sheet.titles[column] ?? "";
  const stated =
    sheet.cell(row, sheet.column("Maximum Grade")) ||
    sheet.cell(pointsRow, column) ||
    POINTS_IN_TITLE.exec(title)?.[1];
  const isFromLms = lmsOf(sheet) === "moodle" || /\(\d+\)$/.test(title);
  if (!stated && isFromLms)
    throw new InputError(
      `${sheet.name} does not say how many points “${title}” is out of. Grade the assignment in points, and give the LMS’s whole export`,
    );
  const points = stated ? numberIn(stated) : USUAL_POINTS;
  if (points > 0) return points;
  throw new InputError(
    `${sheet.name}: “${title}” is out of “${excerpt(stated ?? "")}”, which is not a number of points`,
  );
}

function studentOf(sheet: Sheet, person: Person, column?: number, pointsRow?: number): Student {
  const before = sheet.cell(person.row, column ?? -1);
  const isLocked = /^no$/i.test(sheet.cell(person.row, sheet.column("Grade can be changed")));
  const isExcused = /^(ex|excused|exempt|n\/a)$/i.test(before);
  return {
    ...person,
    before,
    points: pointsOf(sheet, person.row, column, pointsRow),
    frozen: isLocked ? "its grade is locked" : isExcused ? `its cell says ${before}` : undefined,
  };
}

export class Gradebook extends Roster<Student> {
  readonly title: string;
  readonly isNewColumn: boolean;
  readonly hasLostLetters: boolean;
  readonly #sheet: Sheet;
  readonly #column?: number;
  readonly #idColumn?: string;

  constructor(file: SavedFile, wanted: Wanted) {
    const idColumn = wanted.course.id_column;
    const sheet = gradebookSheet(file, idColumn);
    const people = peopleIn(sheet, idColumn);
    const column = columnFor(sheet, wanted);
    const pointsRow = pointsRowOf(sheet);
    super(
      people.map((person) => studentOf(sheet, person, column, pointsRow)),
      lmsOf(sheet),
      file.name,
    );
    if (this.lms === "moodle" && sheet.column(MOODLE_DATE) < 0)
      throw new InputError(
        `${file.name} has lost its column “${MOODLE_DATE}”, without which Moodle takes no grades. Download it again`,
      );
    const suffix = sheet.column(BRIGHTSPACE_END) < 0 ? "" : " Points Grade";
    this.title = sheet.titles[column ?? -1] ?? `${wanted.lab.id}${suffix}`;
    this.isNewColumn = column === undefined;
    this.hasLostLetters = sheet.hasLostLetters;
    this.#sheet = sheet;
    this.#column = column;
    this.#idColumn = idColumn;
  }

  /**
   * The file to import: who each student is, and their grade. An LMS takes any other cell as a
   * change too, so a stale one would undo what has been entered since the export.
   */
  toImport(entries: readonly Entry[]): Uint8Array {
    const sheet = this.#sheet;
    const dates = this.lms === "moodle" ? sheet.column(MOODLE_DATE) : -1;
    const copied = [...sheet.titles.keys()].filter(
      (at) => at === dates || isIdentifying(sheet.titles[at] ?? "", this.#idColumn),
    );
    const end = sheet.column(BRIGHTSPACE_END);
    const place = this.#column ?? (end < 0 ? Infinity : end);
    const around = (grade: Piece): Piece[] => [
      ...copied.filter((at) => at < place),
      grade,
      ...copied.filter((at) => at >= place),
    ];
    const show = this.#numberStyle();
    const rows = entries.map(({ student, grade, regradedAt }) => ({
      row: student.row,
      // Moodle skips a row whose grade it saved after the date in this cell, as it did our last.
      pieces: around(show(grade)).map((piece) =>
        piece === dates && regradedAt ? regradedAt.toISOString().replace(/\.\d+/, "") : piece,
      ),
    }));
    // Canvas sets an assignment's points from this row, so only a new one gets it.
    const pointsRow = this.isNewColumn ? pointsRowOf(sheet) : undefined;
    return sheet.extract([
      { row: sheet.header, pieces: around(this.#column ?? this.title) },
      ...(pointsRow ? [{ row: pointsRow, pieces: around(show(USUAL_POINTS)) }] : []),
      ...rows,
    ]);
  }

  /** As the sheet writes its numbers. Moodle in English reads no decimal comma. */
  #numberStyle(): (grade: number) => string {
    const sheet = this.#sheet;
    const cells = sheet.body.flatMap((row) => sheet.cells(row));
    const has = (pattern: RegExp): boolean => cells.some((cell) => pattern.test(cell));
    const hasCommas = has(/^\d+,\d\d?$/) || (sheet.delimiter === ";" && !has(/^\d+\.\d+$/));
    const point = hasCommas && this.lms !== "moodle" ? "," : ".";
    return (grade) => grade.toFixed(2).replace(".", point);
  }
}
