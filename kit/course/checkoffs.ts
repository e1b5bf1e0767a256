// checkoffs.csv: a row for each time that a TA runs a student's board. docs/boards.md has the columns.
import Papa from "papaparse";
import { InputError } from "../../base/errors.ts";
import { excerpt } from "../../base/text.ts";
import type { Verification } from "../board/verify.ts";
import type { Enrolment } from "../variants/enrolment.ts";
import { idKey } from "./ids.ts";

export const CHECKOFFS_FILE = "checkoffs.csv";
export const MAX_CHECKOFFS_MEGABYTES = 5;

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
const COLUMNS = [...REQUIRED, "variant"] as const;
type Column = (typeof COLUMNS)[number];

/** `variant` is a `variantLabel`, or blank in a row that does not say. */
export type NewCheckoff = Record<Exclude<Column, "passed">, string> & { passed: boolean };
/** `lab` is in lower case but otherwise as typed, so it may be blank or name no lab. */
export type Checkoff = NewCheckoff & { line: number };

/** Excel needs this to read UTF-8. */
const BOM = "\ufeff";
const PASSED = /^(y|yes|true|1|pass|passed|x|[✓✔☑✅]\ufe0f?)$/iu;
const FAILED = /^(n|no|false|0|fail|failed|[✗✘✕☐❌]\ufe0f?)$/iu;
const TOTALS = /^(grand |sub)?(totals?|sum|count|average|mean)\b/i;

export const variantLabel = (enrolment?: Enrolment): string =>
  enrolment ? `${enrolment.student} (seed ${enrolment.seed})` : "standard";

export function checkoffOf(
  result: Verification,
  student: string,
  checkedBy: string,
  enrolment: Enrolment | undefined,
): NewCheckoff {
  return {
    student: student.trim(),
    lab: result.lab,
    passed: result.passed,
    source: result.source ?? "",
    design_hash: result.design_hash ?? "",
    kernel_cycles: String(result.kernel_cycles ?? ""),
    clock_mhz: String(result.details?.clock_mhz ?? ""),
    seed: result.seed,
    at: result.at,
    checked_by: checkedBy.trim(),
    variant: variantLabel(enrolment),
  };
}

interface Row {
  line: number;
  cells: string[];
}

/** Every cell of a file. There is a title, which may be blank, for each cell of the widest row. */
interface List {
  name: string;
  delimiter: string;
  above: Row[];
  titles: string[];
  rows: Row[];
}

const keyOf = (title: string): string => title.trim().toLowerCase().replace(/\s+/g, "_");
const isHeading = ({ cells }: Row): boolean =>
  ["student", "lab"].every((column) => cells.map(keyOf).includes(column));

function numbered(table: string[][]): Row[] {
  let next = 1;
  return table.map((cells) => {
    const line = next;
    next += cells.join("").split("\n").length;
    return { line, cells };
  });
}

/** A spreadsheet may have changed the separator, moved or added columns, and put rows above them. */
function parse(saved: string, name: string): List {
  const text = saved.replace(/\r\n?/g, "\n").trimEnd() || COLUMNS.join(",");
  for (const delimiter of [",", ";", "\t"]) {
    const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: "\n" });
    const all = numbered(data);
    const [heading, ...repeated] = all.filter(isHeading);
    if (!heading) continue;
    const keys = heading.cells.map(keyOf);
    const missing = REQUIRED.filter((column) => !keys.includes(column));
    if (missing.length) throw new InputError(`${name} has lost its ${missing.join(", ")} column`);
    const twice = COLUMNS.find((column) => keys.indexOf(column) !== keys.lastIndexOf(column));
    if (twice) throw new InputError(`${name} has two ${twice} columns`);
    if (errors.some(({ code }) => code === "MissingQuotes"))
      throw new InputError(`${name} has a quotation mark that is never closed`);
    const other = repeated.find(({ cells }) => `${cells.map(keyOf)}` !== `${keys}`);
    if (other)
      throw new InputError(
        `${name}, line ${other.line}: a second list with other columns starts here. Save it as a file of its own`,
      );
    const at = all.indexOf(heading);
    const length = all.slice(at).reduce((widest, { cells }) => Math.max(widest, cells.length), 0);
    const titles = Array.from({ length }, (_, column) => heading.cells[column] ?? "");
    return { name, delimiter, above: all.slice(0, at), titles, rows: all.slice(at + 1) };
  }
  throw new InputError(
    `${name} is not a list of check-offs: no row names the columns ${REQUIRED.join(", ")}`,
  );
}

/** A row's text by column. Columns with one title, or none, are told apart by their order. */
type Cells = Map<string, string>;

function keysOf(titles: string[]): string[] {
  const keys = titles.map(keyOf);
  return keys.map((key, at) => key + " ".repeat(keys.slice(0, at).filter((k) => k === key).length));
}

function cellsOf(keys: string[], { cells }: Row): Cells {
  const textAt = (at: number): string => (cells[at] ?? "").trim().replace(/^'(?=[=+\-@])/, "");
  return new Map(keys.map((key, at) => [key, textAt(at)]));
}

/** Nothing for a row of totals or a remark. Any other row is a check-off, or is refused. */
function checkoffIn(cells: Cells, line: number, name: string): Checkoff | undefined {
  const entries = COLUMNS.map((column) => [column, cells.get(column) ?? ""]);
  const row = Object.fromEntries(entries) as Record<Column, string>;
  const passed = PASSED.test(row.passed);
  const hasResult = passed || FAILED.test(row.passed);
  const isCount = !hasResult && /^[\d.,%/ ]*$/.test(row.passed);
  const isTotal = TOTALS.test(row.student) && (!hasResult || /^\d/.test(row.passed));
  const isRemark = !row.lab && (!row.student || isCount);
  if ((isTotal || isRemark) && !row.design_hash) return undefined;
  const place = `${name}, line ${line}`;
  if (!row.student) throw new InputError(`${place}: the student is blank. Write their id`);
  if (!hasResult) {
    const found = row.passed ? `“${excerpt(row.passed)}”` : "blank";
    throw new InputError(`${place}: passed is ${found}. Write yes or no`);
  }
  return { ...row, lab: row.lab.toLowerCase(), passed, line };
}

function entriesOf({ name, titles, rows }: List): { checkoff: Checkoff; cells: Cells }[] {
  const keys = keysOf(titles);
  return rows.flatMap((row) => {
    const cells = cellsOf(keys, row);
    const checkoff = isHeading(row) ? undefined : checkoffIn(cells, row.line, name);
    return checkoff ? { checkoff, cells } : [];
  });
}

export const readCheckoffs = (text: string, name = CHECKOFFS_FILE): Checkoff[] =>
  entriesOf(parse(text, name)).map(({ checkoff }) => checkoff);

/** The list keeps its separator and its cells, and gains those of `wanted` columns that it lacks. */
function written(list: List, wanted: string[], added: Cells[]): string {
  const had = keysOf(list.titles);
  const wantedKeys = keysOf(wanted);
  const lacking = wanted.filter((_, at) => !had.includes(wantedKeys[at] ?? ""));
  const titles = [...list.titles, ...lacking];
  const keys = keysOf(titles);
  const padded = ({ cells }: Row): string[] => titles.map((_, at) => cells[at] ?? "");
  const kept = [
    ...list.above.map(({ cells }) => cells),
    titles,
    ...list.rows.map((row) => (isHeading(row) ? titles : padded(row))),
  ];
  const fresh = added.map((cells) => keys.map((key) => cells.get(key) ?? ""));
  const format = { delimiter: list.delimiter, newline: "\n" };
  const parts = [
    Papa.unparse(kept, format),
    Papa.unparse(fresh, { ...format, escapeFormulae: /^[=+\-@\t\r]/ }),
  ];
  return `${BOM}${parts.filter(Boolean).join("\n")}\n`;
}

export function appendCheckoffs(text: string, added: NewCheckoff[], name = CHECKOFFS_FILE): string {
  const rows = added.map((row) => ({ ...row, passed: row.passed ? "yes" : "no" }));
  const cells = rows.map((row) => new Map(COLUMNS.map((column) => [column, row[column]])));
  return written(parse(text, name), [...COLUMNS], cells);
}

/** All that a row says, but for the figures and the seed, which a spreadsheet rewrites as numbers. */
function gistOf(row: Checkoff): string {
  const { lab, passed, source, design_hash, at, checked_by, variant } = row;
  const said = [idKey(row.student), lab, passed, source, design_hash, at, checked_by, variant];
  return JSON.stringify(said);
}

/**
 * `file`, with every check-off of `other` that it lacks. A row that differs in anything that it
 * says, a TA's own columns included, is another row: a repeat is harmless, and a loss is not.
 */
export function mergeCheckoffs(
  file: string,
  other: string,
  name = CHECKOFFS_FILE,
  otherName = CHECKOFFS_FILE,
): string {
  const list = parse(file, name);
  const otherList = parse(other, otherName);
  const unmatched = Map.groupBy(entriesOf(list), ({ checkoff }) => gistOf(checkoff));
  const ownColumns = keysOf(otherList.titles).filter((key) => !COLUMNS.some((c) => c === key));
  const lacking: Cells[] = [];
  for (const { checkoff, cells } of entriesOf(otherList)) {
    const alike = unmatched.get(gistOf(checkoff)) ?? [];
    const notes = ownColumns.filter((key) => cells.get(key));
    const at = alike.findIndex((each) => notes.every((k) => each.cells.get(k) === cells.get(k)));
    if (at < 0) lacking.push(cells);
    else alike.splice(at, 1);
  }
  return written(list, otherList.titles, lacking);
}
