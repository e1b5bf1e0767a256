// The instructor's own export from Canvas, Moodle, Blackboard or Brightspace, or a plain roster,
// and the file that goes back to it.

import { partition } from "es-toolkit";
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
/** Canvas ends an assignment's title with its number. */
const CANVAS_NUMBER = /\(\d+\)$/;
const EXCUSED = /^(ex|excused|exempt|n\/a)$/i;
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
export interface ImportRow {
  student: Student;
  grade: number;
  /** When it took the place of a grade that an earlier run exported. */
  regradedAt?: Date;
}

/** A number as an LMS writes it in any locale, such as 17.5, 17,5 or 1.000,00. Otherwise NaN. */
export function lmsNumber(cell: string): number {
  if (!cell) return Number.NaN;
  const ungrouped = cell.normalize("NFKC").replace(/[.,](?=\d{3}[.,])/, "");
  return Number(ungrouped.replace(",", "."));
}

/** Where the lab's grades go. */
interface GradeColumn {
  sheet: Sheet;
  /** Absent if the column is to be added. */
  index?: number;
  /** Canvas's row of points possible. */
  pointsRow?: number;
}

/** Moodle states the points in each row, Canvas in a row of their own, and the others in the title. */
function fullMarks({ sheet, index, pointsRow }: GradeColumn, row: number): number {
  if (index === undefined) return USUAL_POINTS;
  const title = sheet.titles[index] ?? "";
  const stated =
    sheet.cell(row, sheet.column("Maximum Grade")) ||
    (pointsRow !== undefined && sheet.cell(pointsRow, index)) ||
    POINTS_IN_TITLE.exec(title)?.[1];
  if (!stated) {
    const isFromLms = lmsOf(sheet) === "moodle" || CANVAS_NUMBER.test(title);
    if (!isFromLms) return USUAL_POINTS;
    throw new InputError(
      `${sheet.name} does not say how many points “${title}” is out of. Grade the assignment in points, and give the LMS’s whole export`,
    );
  }
  const points = lmsNumber(stated);
  if (points > 0) return points;
  throw new InputError(
    `${sheet.name}: “${title}” is out of “${excerpt(stated)}”, which is not a number of points`,
  );
}

function whyFrozen(sheet: Sheet, row: number, cell: string): string | undefined {
  const mayChange = sheet.cell(row, sheet.column("Grade can be changed"));
  if (mayChange.toLowerCase() === "no") return "its grade is locked";
  if (EXCUSED.test(cell)) return `its cell says ${cell}`;
  return undefined;
}

function studentOf(column: GradeColumn, person: Person): Student {
  const { sheet, index } = column;
  const before = index === undefined ? "" : sheet.cell(person.row, index);
  return {
    ...person,
    before,
    points: fullMarks(column, person.row),
    frozen: whyFrozen(sheet, person.row, before),
  };
}

/** As the sheet writes its numbers. Moodle in English reads no decimal comma. */
function decimalMarkOf(sheet: Sheet): string {
  if (lmsOf(sheet) === "moodle") return ".";
  const cells = sheet.body.flatMap((row) => sheet.cells(row));
  if (cells.some((cell) => /^\d+,\d\d?$/.test(cell))) return ",";
  if (cells.some((cell) => /^\d+\.\d+$/.test(cell))) return ".";
  // With no decimals to go by: spreadsheets separate by semicolons where the comma is taken.
  return sheet.delimiter === ";" ? "," : ".";
}

const toWholeSeconds = (date: Date): string => date.toISOString().replace(/\.\d+/, "");

export class Gradebook extends Roster<Student> {
  readonly title: string;
  readonly isNewColumn: boolean;
  readonly hasLostLetters: boolean;
  readonly #column: GradeColumn;
  readonly #idColumn?: string;

  constructor(file: SavedFile, wanted: Wanted) {
    const idColumn = wanted.course.id_column;
    const sheet = gradebookSheet(file, idColumn);
    const people = peopleIn(sheet, idColumn);
    const column = { sheet, index: columnFor(sheet, wanted), pointsRow: pointsRowOf(sheet) };
    const students = people.map((person) => studentOf(column, person));
    super(students, lmsOf(sheet), file.name);
    if (this.lms === "moodle" && sheet.column(MOODLE_DATE) < 0)
      throw new InputError(
        `${file.name} has lost its column “${MOODLE_DATE}”, without which Moodle takes no grades. Download it again`,
      );
    // Brightspace knows a column of grades by this suffix.
    const suffix = sheet.column(BRIGHTSPACE_END) < 0 ? "" : " Points Grade";
    this.title = sheet.titles[column.index ?? -1] ?? `${wanted.lab.id}${suffix}`;
    this.isNewColumn = column.index === undefined;
    this.hasLostLetters = sheet.hasLostLetters;
    this.#column = column;
    this.#idColumn = idColumn;
  }

  /**
   * The file to import: who each student is, and their grade. An LMS takes any other cell as a
   * change too, so a stale one would undo what has been entered since the export.
   */
  toImport(grades: readonly ImportRow[]): Uint8Array {
    const { sheet, index, pointsRow } = this.#column;
    const { left, right, dateColumn } = this.#copiedColumns();
    const decimalMark = decimalMarkOf(sheet);
    const show = (points: number): string => points.toFixed(2).replace(".", decimalMark);

    const rows: { row: number; pieces: Piece[] }[] = [
      { row: sheet.header, pieces: [...left, index ?? this.title, ...right] },
    ];
    // Canvas sets an assignment's points from this row, so only a new one gets it.
    if (this.isNewColumn && pointsRow !== undefined)
      rows.push({ row: pointsRow, pieces: [...left, show(USUAL_POINTS), ...right] });
    for (const { student, grade, regradedAt } of grades) {
      const pieces = [...left, show(grade), ...right];
      // Moodle skips a row if it saved a grade after the row's date, and it saved our last import
      // after this worksheet was made. So a changed grade carries the date of the regrade.
      if (regradedAt && dateColumn !== undefined)
        pieces[pieces.indexOf(dateColumn)] = toWholeSeconds(regradedAt);
      rows.push({ row: student.row, pieces });
    }
    return sheet.extract(rows);
  }

  /** The columns that go back unchanged, on either side of the grade. */
  #copiedColumns(): { left: number[]; right: number[]; dateColumn?: number } {
    const { sheet, index } = this.#column;
    const dateColumn = this.lms === "moodle" ? sheet.column(MOODLE_DATE) : undefined;
    const copied = sheet.titles.flatMap((title, at) =>
      at === dateColumn || isIdentifying(title, this.#idColumn) ? [at] : [],
    );
    // A new column goes last, but Brightspace's end marker must stay behind it.
    const endMarker = sheet.column(BRIGHTSPACE_END);
    const place = index ?? (endMarker < 0 ? sheet.titles.length : endMarker);
    const [left, right] = partition(copied, (at) => at < place);
    return { left, right, dateColumn };
  }
}
