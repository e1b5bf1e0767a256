// adjustments.csv: what staff add by hand. docs/formats.md has the columns.

import { InputError } from "../../../base/errors.ts";
import { parseDecimal } from "../../../base/parse.ts";
import { type SavedFile, Sheet, titleKey, toCsv } from "../../../base/sheet.ts";
import { excerpt } from "../../../base/text.ts";
import { inFull, type Problem } from "../problems.ts";
import type { Gradebook, Student } from "./gradebook.ts";
import { TOTALS } from "./students.ts";

export const ADJUSTMENTS_FILE = "adjustments.csv";
export const ADJUSTMENT_COLUMNS = [
  ...["student", "lab", "prose", "extension_days", "days_late"],
  ...["partner", "upload", "file", "variant", "override", "reason"],
] as const;
type Column = (typeof ADJUSTMENT_COLUMNS)[number];

const EVERYONE = "*";
const MAX_DAYS = 366;

export interface Adjustment {
  /** For all of the lab's written answers together. */
  prose?: number;
  extensionDays?: number;
  daysLate?: number;
  partner?: Student;
  /** The id in the name of an upload that matched no one. */
  upload?: string;
  /** Of several copies or attempts, the paths or dates of those to grade. */
  chosen: string[];
  /** The id whose variant is marked, or `standard`. */
  variant?: string;
  /** In the gradebook's points. */
  override?: number;
  reasons: string[];
}

export interface Adjustments {
  byStudent: Map<Student, Adjustment>;
  /** How late an upload is if nothing else says. */
  usualDaysLate?: number;
  /** Labs whose rows were passed over. */
  otherLabs: Set<string>;
}

export interface AdjustedLab {
  id: string;
  prosePoints: number;
  /** The labs that a row may name. Any other name could be a slip for this one. */
  known: readonly string[];
  /** The lab that the file was made for, if that is another. Then each row must name its lab. */
  madeFor?: string;
}

export const noAdjustments = (): Adjustments => ({ byStudent: new Map(), otherLabs: new Set() });

const isRemark = (title: string): boolean => /^(note|remark|comment)s?$/i.test(title);

function adjustmentsSheet(file: SavedFile): Sheet {
  const sheet = new Sheet(file, (keys) => keys.includes("student"), "the column student");
  const known = [...ADJUSTMENT_COLUMNS, "name", ""].map(titleKey);
  const stray = sheet.titles.find((title) => !known.includes(titleKey(title)) && !isRemark(title));
  if (stray)
    throw new InputError(
      `${file.name} has a column “${excerpt(stray)}”, which is none of ${ADJUSTMENT_COLUMNS.join(", ")}, name and note`,
    );
  const twice = sheet.titles.find((title, at) => title && sheet.column(title) < at);
  if (twice && !isRemark(twice)) throw new InputError(`${file.name} has two ${twice} columns`);
  return sheet;
}

type Cell = (column: Column) => string;

const numberIn = (cell: Cell, column: Column, high: number): number | undefined =>
  cell(column) ? parseDecimal(cell(column).normalize("NFKC"), 0, high, column) : undefined;

function addRow(all: Adjustments, cell: Cell, book: Gradebook, lab: AdjustedLab): void {
  const studentIn = (column: Column): Student => {
    const found = book.find(cell(column));
    if (found) return found;
    throw new InputError(`the gradebook has no ${column} with the id “${excerpt(cell(column))}”`);
  };
  const student = studentIn("student");
  // Moodle skips a grade above the maximum, and the others take it as extra credit.
  const highest = book.lms === "moodle" ? student.points : 2 * student.points;
  const given = {
    prose: numberIn(cell, "prose", lab.prosePoints),
    extensionDays: numberIn(cell, "extension_days", MAX_DAYS),
    daysLate: numberIn(cell, "days_late", MAX_DAYS),
    partner: cell("partner") ? studentIn("partner") : undefined,
    upload: cell("upload") || undefined,
    variant: cell("variant").toLowerCase() || undefined,
    override: numberIn(cell, "override", highest),
  };
  if (given.override !== undefined && !cell("reason"))
    throw new InputError("an override needs a reason");
  const { reasons = [], chosen = [], ...before } = all.byStudent.get(student) ?? {};
  all.byStudent.set(student, {
    ...before,
    ...Object.fromEntries(Object.entries(given).filter(([, each]) => each !== undefined)),
    chosen: [...chosen, cell("file").normalize()].filter(Boolean),
    reasons: [...reasons, cell("reason")].filter(Boolean),
  });
}

function takeRow(all: Adjustments, cell: Cell, book: Gradebook, lab: AdjustedLab): void {
  const named = cell("lab").normalize("NFKC").toLowerCase();
  const given = ADJUSTMENT_COLUMNS.filter((column) => cell(column));
  if (!given.length || (TOTALS.test(cell("student")) && !book.find(cell("student")))) return;
  if (!named && lab.madeFor)
    throw new InputError(
      `it names no lab, and the file is among the results of ${lab.madeFor}. Fill in its lab column`,
    );
  if (named && named !== lab.id) {
    if (!lab.known.includes(named)) throw new InputError(`there is no lab “${excerpt(named)}”`);
    all.otherLabs.add(named);
  } else if (cell("student") !== EVERYONE) addRow(all, cell, book, lab);
  else if (given.every((column) => ["student", "lab", "days_late", "reason"].includes(column)))
    all.usualDaysLate = numberIn(cell, "days_late", MAX_DAYS);
  else throw new InputError(`the row for ${EVERYONE} can give only days_late`);
}

/** A student's rows add up, and a later cell wins. */
export function readAdjustments(file: SavedFile, book: Gradebook, lab: AdjustedLab): Adjustments {
  const sheet = adjustmentsSheet(file);
  const all = noAdjustments();
  for (const row of sheet.body) {
    try {
      if (sheet.cells(row).slice(sheet.titles.length).some(Boolean))
        throw new InputError("it has more cells than there are titles. Quote a cell with a comma");
      takeRow(all, (column) => sheet.cell(row, sheet.column(column)), book, lab);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(`${file.name}, row ${row + 1}: ${error.message}`);
    }
  }
  return all;
}

/** The adjustments so far, and a row to fill in for each reason that a grade is withheld. */
export function adjustmentsToFill(
  file: SavedFile,
  lab: string,
  problems: readonly Problem[],
): string {
  const sheet = adjustmentsSheet(file);
  const titles = [...ADJUSTMENT_COLUMNS, "name", "note"];
  const kept = sheet.body.map((row) => {
    const remarks = sheet.cells(row).filter((_, at) => isRemark(sheet.titles[at] ?? ""));
    const cells = titles.map((title) => sheet.cell(row, sheet.column(title)));
    return cells.with(-1, remarks.join(" ").trim());
  });
  const added = problems
    .filter(({ kind }) => kind === "withheld")
    .map((each) => {
      const cells: Record<string, string> = { ...each, lab, note: inFull(each) };
      return titles.map((title) => cells[title] ?? "");
    });
  const rows = new Map([...kept, ...added].map((row) => [JSON.stringify(row), row]));
  return toCsv([titles, ...rows.values()]);
}
