// Who is in a gradebook, and which system it came from.

import { InputError } from "../../../base/errors.ts";
import { type SavedFile, Sheet, titleKey } from "../../../base/sheet.ts";
import { excerpt } from "../../../base/text.ts";
import { idKey } from "../../course/ids.ts";

/** The first that a sheet has is the id that uploads are named by. */
const ID_TITLES = [
  "ID",
  "Identifier",
  "Username",
  "OrgDefinedId",
  "Student ID",
  "User ID",
  "UserId",
  "SID",
  "SIS User ID",
  "SIS Login ID",
  "ID number",
  "Login",
  "NetID",
  "Email address",
  "Email",
];
/** Students know their login, and not the number that Canvas or Moodle gives them. */
const TYPED_TITLES = ["SIS Login ID", "Username", "ID number", "Email address"];
/** What else says who a row is. Canvas and Brightspace refuse a file that lacks theirs. */
const NAMING =
  /^(student|name|(full|first|last) ?name|section|integration id|root account|end-of-line indicator)$/;
export const TOTALS =
  /^(class |grand |sub)?(totals?|sum|count|average|avg|mean|median|summe|gesamt)( (scores?|points|grades?|students))?[\s:]*(\(.*\)|\d+)?$/i;

/** Blackboard's and Brightspace's sheets are plain lists but for the titles of their columns. */
export type Lms = "canvas" | "moodle" | "plain";

export interface Person {
  /** As the gradebook has it. */
  id: string;
  /** Every id that the row has, as `idKey`s. */
  ids: string[];
  /** The id that they type for their variant. It is blank if the row has none that they know. */
  typedId: string;
  name: string;
  row: number;
  group: string;
  /** Moodle's words on the submission. */
  status: string;
  isTest: boolean;
}

const idTitles = (idColumn?: string): string[] => (idColumn ? [...ID_TITLES, idColumn] : ID_TITLES);

/** `keys` are a row's cells as `titleKey`s. */
export const namesAnId = (keys: string[], idColumn?: string): boolean =>
  idTitles(idColumn).some((title) => keys.includes(titleKey(title)));

export const isIdentifying = (title: string, idColumn?: string): boolean =>
  NAMING.test(titleKey(title)) || namesAnId([titleKey(title)], idColumn);

export function lmsOf(sheet: Sheet): Lms {
  const has = (...titles: string[]): boolean => titles.every((title) => sheet.column(title) >= 0);
  if (has("Identifier", "Grade")) return "moodle";
  return has("ID", "Section") && sheet.column("Student", "LastName") === 0 ? "canvas" : "plain";
}

/** In any language a worksheet has “Last modified (…)” twice, and ids that are a word and a number. */
function isTranslatedWorksheet(file: SavedFile): boolean {
  const hasTwoDates = (keys: string[]): boolean => {
    const stems = keys.flatMap((key) => /^(.+?)\(\D+\)/s.exec(key)?.[1] ?? []);
    return new Set(stems).size < stems.length && !keys.includes("identifier");
  };
  try {
    const sheet = new Sheet(file, hasTwoDates, "");
    const words = new Set(sheet.body.map((row) => /^(\D+)\d+$/.exec(sheet.cell(row, 0))?.[1]));
    return words.size === 1 && !words.has(undefined);
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

export function gradebookSheet(file: SavedFile, idColumn?: string): Sheet {
  if (isTranslatedWorksheet(file))
    throw new InputError(
      `${file.name} is a Moodle worksheet in another language than English. Switch Moodle’s language to English, download it again, and stay in English to upload the grades`,
    );
  const sheet = new Sheet(
    file,
    (keys) => namesAnId(keys, idColumn),
    "an id: ID, Identifier, Username, OrgDefinedId or Email. Export it from the LMS in English",
  );
  if (idColumn && sheet.column(idColumn) < 0)
    throw new InputError(`${file.name} has no column “${idColumn}”, the course’s id_column`);
  return sheet;
}

export const pointsRowOf = (sheet: Sheet): number | undefined =>
  sheet.body.find((row) => sheet.cells(row).some((cell) => /^points\s+possible$/i.test(cell)));

/** Not a row of totals, a remark, or the titles again. `named` are the cells that say who it is. */
function isStudent(ids: string[], named: string[], titles: string[]): boolean {
  const [id] = ids;
  const words = named.filter((cell) => /\p{L}/u.test(cell));
  const isTotals = words.length === 1 && TOTALS.test(words[0] ?? "");
  const isRemark = named.length === 1 && /\p{L}.*\s|\s.*\p{L}/u.test(idKey(id ?? ""));
  return id !== undefined && !isTotals && !isRemark && !titles.includes(id);
}

/** A spreadsheet may leave the blank cells off its rows, so a short row alone proves nothing. */
function checkRows(sheet: Sheet, students: number[]): void {
  const { length: width } = sheet.titles;
  const place = (row: number): string => `${sheet.name}, row ${row + 1}`;
  const long = students.find((row) => sheet.cells(row).slice(width).some(Boolean));
  if (long !== undefined)
    throw new InputError(
      `${place(long)}: it has more cells than there are titles. Export it again`,
    );
  const last = sheet.body.at(-1) ?? sheet.header;
  const others = students.filter((row) => row !== last);
  const isShort = (row: number): boolean => sheet.cells(row).length < width;
  const isExport = lmsOf(sheet) !== "plain";
  // A last row that ends its line is suspect only in an LMS's export, whose rows are always whole.
  const isSuspect = sheet.endsWithNewline(last)
    ? isExport && others.length > 0 && students.includes(last)
    : isExport || others.length > 0;
  if (isSuspect && isShort(last) && !others.some(isShort))
    throw new InputError(
      `${place(last)}: the file is cut off after ${sheet.cells(last).length} of the row’s ${width} cells. Export it again`,
    );
}

export function peopleIn(sheet: Sheet, idColumn?: string): Person[] {
  const idColumns = [...new Set(idTitles(idColumn).map((title) => sheet.column(title)))];
  const naming = [...sheet.titles.keys()].filter((at) =>
    isIdentifying(sheet.titles[at] ?? "", idColumn),
  );
  const filled = (row: number, columns: number[]): string[] =>
    columns.map((at) => sheet.cell(row, at)).filter(Boolean);
  const pointsRow = pointsRowOf(sheet);
  const rows = sheet.body.filter(
    (row) =>
      row !== pointsRow && isStudent(filled(row, idColumns), filled(row, naming), sheet.titles),
  );
  checkRows(sheet, rows);
  if (!rows.length) throw new InputError(`${sheet.name} lists no students`);
  const knowsOwnId = lmsOf(sheet) === "plain";
  return rows.map((row) => {
    const under = (...titles: string[]): string => sheet.cell(row, sheet.column(...titles));
    const ids = filled(row, idColumns);
    const [id = ""] = ids;
    if (/^\d[.,]\d+e\+\d+$/i.test(id))
      throw new InputError(
        `${sheet.name}, row ${row + 1}: a spreadsheet has rounded the id to ${excerpt(id)}. Export it again`,
      );
    const parts = [under("First Name", "FirstName"), under("Last Name", "LastName")];
    const name = under("Student", "Full name", "Name") || parts.join(" ").trim();
    const login = TYPED_TITLES.map((title) => under(title)).find(Boolean);
    const usualTypedId = login ?? (knowsOwnId ? id : "");
    return {
      id,
      ids: ids.map(idKey),
      typedId: idColumn ? under(idColumn) : usualTypedId,
      name,
      row,
      group: under("Group"),
      status: under("Status"),
      isTest: /^(student, test|test student)$/i.test(name) && !under("SIS User ID"),
    };
  });
}
