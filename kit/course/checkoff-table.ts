// The cells of a checkoffs.csv. pqlab adds rows to a file that TAs also edit, so it keeps their
// separator, their order of columns, their own columns and any rows above the titles.
import { isEqual, range } from "es-toolkit";
import Papa from "papaparse";
import { InputError } from "../../base/errors.ts";
import { Sheet, titleKey } from "../../base/sheet.ts";

const REQUIRED = [
  "student",
  "lab",
  "passed",
  "source",
  "design_hash",
  "kernel_cycles",
  "clock_mhz",
  "seed",
  "at",
  "checked_by",
] as const;
/** Files of format 1 have no `variant`. */
export const COLUMNS = [...REQUIRED, "variant"] as const;
export type Column = (typeof COLUMNS)[number];

/** Excel needs this to read UTF-8. */
const BOM = "\ufeff";

export interface Row {
  line: number;
  cells: string[];
}

export interface Table {
  name: string;
  delimiter: string;
  above: Row[];
  /** One for each cell of the widest row. Some may be blank. */
  titles: string[];
  rows: Row[];
}

/** A row's text, by `keysOf` its table's titles. */
export type Cells = Map<string, string>;

const keyOf = (title: string): string => titleKey(title).replaceAll(" ", "_");

/** Columns with the same title, or none, are told apart by a count of those before them. */
export function keysOf(titles: readonly string[]): string[] {
  const keys = titles.map(keyOf);
  return keys.map((key, at) => {
    const earlier = keys.slice(0, at).filter((each) => each === key).length;
    return earlier ? `${key} ${earlier}` : key;
  });
}

const namesColumns = (keys: string[]): boolean => keys.includes("student") && keys.includes("lab");

/** The titles come again where two lists were pasted together. */
export const isHeading = ({ cells }: Row): boolean => namesColumns(cells.map(keyOf));

/** Blank rows too, with the line that each starts on. */
function allRowsOf(sheet: Sheet): Row[] {
  const rows: Row[] = [];
  let line = 1;
  for (let at = 0; sheet.cells(at).length; at++) {
    const cells = sheet.cells(at);
    rows.push({ line, cells });
    line += cells.join("").split("\n").length;
  }
  return rows;
}

function checkTitles({ name, titles }: Sheet, rows: Row[]): void {
  const keys = titles.map(keyOf);
  const missing = REQUIRED.filter((column) => !keys.includes(column));
  if (missing.length) throw new InputError(`${name} has lost its ${missing.join(", ")} column`);
  const twice = COLUMNS.find((column) => keys.indexOf(column) !== keys.lastIndexOf(column));
  if (twice) throw new InputError(`${name} has two ${twice} columns`);
  const other = rows.find((row) => isHeading(row) && !isEqual(row.cells.map(keyOf), keys));
  if (other)
    throw new InputError(
      `${name}, line ${other.line}: a second list with other columns starts here. Save it as a file of its own`,
    );
}

/** An empty text is a list with no rows yet. */
export function readTable(text: string, name: string): Table {
  const bytes = new TextEncoder().encode(text.trimEnd() || COLUMNS.join(","));
  const wanted = `the columns of a list of check-offs: ${REQUIRED.join(", ")}`;
  const sheet = new Sheet({ name, bytes }, namesColumns, wanted);
  const all = allRowsOf(sheet);
  const rows = all.slice(sheet.header + 1);
  checkTitles(sheet, rows);
  const width = rows.reduce(
    (widest, { cells }) => Math.max(widest, cells.length),
    sheet.titles.length,
  );
  const titles = range(width).map((at) => sheet.titles[at] ?? "");
  return { name, delimiter: sheet.delimiter, above: all.slice(0, sheet.header), titles, rows };
}

/** Without the apostrophe that `writeTable` puts before a would-be formula. */
export function cellsOf(keys: readonly string[], { cells }: Row): Cells {
  return new Map(keys.map((key, at) => [key, (cells[at] ?? "").replace(/^'(?=[=+\-@])/, "")]));
}

/** The table with `added` rows, and with those of the `wanted` titles that it lacks. */
export function writeTable(table: Table, wanted: readonly string[], added: Cells[]): string {
  const had = keysOf(table.titles);
  const wantedKeys = keysOf(wanted);
  const lacking = wanted.filter((_, at) => !had.includes(wantedKeys[at] ?? ""));
  const titles = [...table.titles, ...lacking];
  const keys = keysOf(titles);
  const padded = ({ cells }: Row): string[] => titles.map((_, at) => cells[at] ?? "");
  const kept = [
    ...table.above.map(({ cells }) => cells),
    titles,
    ...table.rows.map((row) => (isHeading(row) ? titles : padded(row))),
  ];
  const fresh = added.map((cells) => keys.map((key) => cells.get(key) ?? ""));
  const format = { delimiter: table.delimiter, newline: "\n" };
  // A TA's own formulas stay as they are. Only new text is kept from becoming one.
  const parts = [
    Papa.unparse(kept, format),
    Papa.unparse(fresh, { ...format, escapeFormulae: /^[=+\-@\t\r]/ }),
  ];
  return `${BOM}${parts.filter(Boolean).join("\n")}\n`;
}
