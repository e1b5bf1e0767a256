import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { Sheet, toCsv } from "../../../base/sheet.ts";
import { canvasBook, canvasImport, saved, zipOf } from "../../../scripts/rigs/class.ts";
import { courseOfOne, parseCourse } from "../../course/course-file.ts";
import { fileNameOf } from "../../course/ids.ts";
import { readAdjustments } from "./adjustments.ts";
import { Gradebook } from "./gradebook.ts";

const lab = { id: "montgomery", title: "Montgomery's multiplier" };
const open = (content, column, more = {}) =>
  new Gradebook(saved(content), { lab, course: courseOfOne(lab.id), column, ...more });
const CLEAN = canvasBook(3, { 102: "EX", 103: "7.00" });
const IMPORT = canvasImport({ 101: "17.50" });
const semicolons = (text) =>
  Papa.unparse(Papa.parse(text).data, { delimiter: ";" }).replace(/(\d)\.(\d)/g, "$1,$2");
const same = (text) => text;

function filled(content, column, id = "101", regradedAt = undefined) {
  const book = open(content, column);
  const student = book.find(id);
  return Buffer.from(book.toImport([{ student, grade: 0.875 * student.points, regradedAt }]));
}

/** 王伟 and 張 in GBK. The last byte is ASCII's backslash. */
const GBK_NAME = "\xcd\xf5\xce\xb0\x8f\x5c";

test.each([
  ["as exported", same],
  ["with a BOM and LF", (text) => `\ufeff${text.replaceAll("\r", "")}`],
  ["with semicolons and decimal commas", semicolons],
  ["with a separator line and blank rows", (text) => `sep=,\r\n\r\n${text},,,,\r\n`, same],
  ["with no last line end", (text) => text.trimEnd(), same],
  ["with a row of totals", (text) => `${text}Total,306,,,,28.50,7.00,28.50\r\n`, same],
  ["with a remark under it", (text) => `${text},Exported on 3 May\r\n`, same],
  ["with full-width brackets", (text) => text.replace("(12)", "（12）")],
  ["in upper case", (text) => text.toUpperCase()],
  ["re-saved by Excel", (text) => text.replace(/,00(\d+)/g, ",$1").replace("    P", "P")],
  ["in UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ["in UTF-16BE", (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
  ["in GBK", (text) => Buffer.from(text.replace("Student, 101", GBK_NAME), "latin1")],
  ["in Windows-1252", (text) => Buffer.from(text.replace("Student, 101", "Zoë"), "latin1")],
  ["all quoted", (text) => `${Papa.unparse(Papa.parse(text.trim()).data, { quotes: true })}\r\n`],
])(
  "a gradebook %s gives back one row's ids, byte for byte, and its grade",
  (_, save, back = save) => {
    expect(filled(save(CLEAN)).toString("latin1")).toBe(
      Buffer.from(back(IMPORT)).toString("latin1"),
    );
    const frozen = open(save(CLEAN)).students.map((student) => Boolean(student.frozen));
    expect(frozen).toEqual([false, true, false]);
  },
);

test("any table is read as Papa reads it, and copied as it came", () => {
  const cell = fc
    .array(fc.constantFrom("a", '"', ",", "\n", "é", "="))
    .map((each) => each.join(""));
  fc.assert(
    fc.property(fc.array(fc.tuple(cell, cell)), (rows) => {
      const text = `${Papa.unparse([["id", "x"], ...rows])}\r\n`;
      const sheet = new Sheet(saved(text), (keys) => keys[0] === "id", "");
      const all = [0, ...rows].map((_, row) => ({ row, pieces: [0, 1] }));
      expect(Buffer.from(sheet.extract(all)).toString()).toBe(text);
      const read = rows.map((_, at) => [0, 1].map((column) => sheet.cell(at + 1, column)));
      expect(read).toEqual(rows.map((row) => row.map((each) => each.trim())));
    }),
    { seed: 1 },
  );
});

const MOODLE = `Identifier,"Full name",Status,Grade,"Maximum Grade","Last modified (submission)","Last modified (grade)","Feedback comments"
"Participant 7","Li Wen",Submitted,,40.00,-,-,"Old remark"
`;
const MOODLE_BACK = `Identifier,"Full name",Grade,"Last modified (grade)"
"Participant 7","Li Wen",35.00,-
`;

test.each([
  ["Moodle", MOODLE, "7", MOODLE_BACK],
  [
    "Blackboard",
    "Username\tLast Access\tLab 3 [Total Pts: up to 8 Score] |61\tQuiz |62\nu_7\tMay\t\t3\n",
    "U_7",
    "Username\tLab 3 [Total Pts: up to 8 Score] |61\nu_7\t7.00\n",
  ],
  [
    "Brightspace",
    "OrgDefinedId,Lab 3 Points Grade <Numeric MaxPoints:16>,Quiz Points Grade,End-of-Line Indicator\n#007,,2,#\n",
    "7",
    "OrgDefinedId,Lab 3 Points Grade <Numeric MaxPoints:16>,End-of-Line Indicator\n#007,14.00,#\n",
  ],
])("%s gets what it needs and no more, scaled to its points", (_, text, id, back) => {
  expect(filled(text, "lab 3", id).toString()).toBe(back);
});

test("Moodle gets a regrade's own date, and never a decimal comma", () => {
  const regraded = filled(MOODLE, undefined, "7", new Date("2027-02-03T04:05:06.789Z"));
  expect(regraded.toString()).toContain("35.00,2027-02-03T04:05:06Z");
  expect(filled(semicolons(MOODLE), undefined, "7").toString()).toContain(";35.00;");
});

const withColumns = (...titles) => `id,name,${titles}\n101,A${",".repeat(titles.length)}\n`;
const columnOf = (id, titles, more) =>
  open(withColumns(...titles), undefined, { lab: { id, title: "Its title" }, ...more }).title;

test.each([
  ["cbd", ["cbd-rtl", "CBD"], "CBD"],
  ["cbd-rtl", ["cbd", "Lab 7: CBD RTL"], "Lab 7: CBD RTL"],
  ["project", ["Project proposal", "Its title"], "Its title"],
  ["cbd", ["Score"], "Score"],
  ["cbd", ["Quiz"], "cbd"],
])("%s, among %j, goes into “%s”", (id, titles, expected) => {
  expect(columnOf(id, titles)).toBe(expected);
});

test.each([
  ["cbd", ["cbd-rtl"], {}, "“cbd-rtl” may be another assignment"],
  ["project", ["Project proposal"], {}, "“Project proposal” may be another assignment"],
  ["cbd", ["Quiz", "Grade"], {}, "“Grade” may be another assignment"],
  ["cbd", ["cbd-rtl"], { column: "cbd" }, "has no column “cbd”"],
  ["cbd", ["Lab 10", "Lab 1 quiz"], { column: "Lab 1" }, "has no column “Lab 1”"],
  ["cbd", ["Lab 1 cbd", "Lab 7 cbd"], {}, "several columns"],
])("%s takes none of %j", (id, titles, more, message) => {
  expect(() => columnOf(id, titles, more)).toThrow(message);
});

test("a column that the course gives to another lab is never filled", () => {
  const text = 'title = "T"\nlabs = [{ id = "ntt" }, { id = "ntt-python", column = "Lab 2 NTT" }]';
  const course = parseCourse("c", text, ["ntt", "ntt-python"]);
  expect(columnOf("ntt", ["Lab 2 NTT"], { course })).toBe("ntt");
  expect(() => columnOf("ntt", ["Lab 2 NTT"], { course, column: "lab 2 ntt" })).toThrow(
    "gives the column “Lab 2 NTT” to ntt-python",
  );
});

test("a column is found by the LMS's number, and a new one has its points", () => {
  expect(open(CLEAN, "11").title).toBe("Quiz (11)");
  expect(open(CLEAN, "Lab 3").title).toBe("Lab 3 Montgomery (12)");
  const book = open(CLEAN, undefined, { isNewColumn: true });
  const back = book.toImport([{ student: book.find("102"), grade: 50 }]);
  expect(Buffer.from(back).toString().split("\r\n")).toEqual([
    "Student,ID,SIS User ID,SIS Login ID,Section,montgomery",
    "    Points Possible,,,,,100.00",
    '"Student, 102",102,001027,login102,A,50.00',
    "",
  ]);
});

test("a gradebook that is cut anywhere before its last cell is refused, or loses whole rows", () => {
  const lastRow = CLEAN.lastIndexOf('"Student');
  for (let length = lastRow + 1; length <= CLEAN.lastIndexOf(","); length++)
    expect(() => open(CLEAN.slice(0, length)), CLEAN.slice(lastRow, length)).toThrow(
      /row 6: .*(cut off|never closed)/,
    );
  expect(open(CLEAN.slice(0, lastRow)).students).toHaveLength(2);
});

const translated = (titles, id) =>
  `${titles}\n"${id}7",A,x,,"40,00",-,-\n"${id}8",B,x,,"40,00",-,-\n`;

test.each([
  [
    CLEAN,
    "Lab 4",
    "has no column “Lab 4”. Give the whole title of one of “Quiz (11)”, “Lab 3 Montgomery (12)”",
  ],
  ["name,mark\nA,1", undefined, "no row of titles with an id"],
  ["id\n7\n007", undefined, "has the id 007 in rows 2 and 3"],
  ["id\n1.23457E+11", undefined, "row 2: a spreadsheet has rounded the id"],
  ['id,name\n1,"A\n2,B', undefined, "row 2: a quotation mark is never closed"],
  ["name,id\nWen, Li,7\n", undefined, "row 2: it has more cells than there are titles"],
  ["id,name\n", undefined, "lists no students"],
  [zipOf({ a: "" }), undefined, "save the sheet as CSV"],
  [IMPORT, undefined, "does not say how many points"],
  [MOODLE.replace('"Maximum Grade"', "Scale"), undefined, "does not say how many points"],
  [MOODLE.replace("(grade)", ""), undefined, "has lost its column “Last modified (grade)”"],
  [
    translated(
      'ID,"Vollständiger Name",Status,Bewertung,Bestwertung,"Zuletzt geändert (Abgabe)","Zuletzt geändert (Bewertung)"',
      "Teilnehmer/in",
    ),
    undefined,
    "a Moodle worksheet in another language",
  ],
  [
    translated(
      "ID,氏名,ステータス,評点,最大評点,最終更新日時 (提出),最終更新日時 (評定)",
      "参加者",
    ),
    undefined,
    "a Moodle worksheet in another language",
  ],
])("a bad gradebook is refused with its cause: %#", (content, column, message) => {
  expect(() => open(content, column)).toThrow(message);
});

test("a student whose name is a word for totals is still a student", () => {
  const ids = open("id,name\n1,Sum Wong\nmean,Chan Mean\nAverage,\n").students.map(({ id }) => id);
  expect(ids).toEqual(["1", "mean"]);
});

test("a student's text is no formula, and an id is no path", () => {
  expect(toCsv([["=1+1", " @x", "a"]])).toBe(`\ufeff"'=1+1","' @x",a\r\n`);
  expect(["../a", "CON", "A b"].map(fileNameOf)).toEqual(["~2e~.~2f~a", "con~", "a~20~b"]);
});

test.each([
  ["student,override\n101,5", "row 2: an override needs a reason"],
  ["student,prose\n\n101,11", "row 3: prose must be a number from 0 to 10"],
  ["student,partner\n101,999", "no partner with the id “999”"],
  ["student,lab,prose\n101,montgomery.,1", "row 2: there is no lab “montgomery.”"],
  ["student,override,reason\n*,0,all", "the row for * can give only days_late"],
  ["student,prose\n101,7,5", "row 2: it has more cells than there are titles"],
  ["student,extention\n101,1", "has a column “extention”"],
])("a mistake in the adjustments is named: %j", (text, message) => {
  const terms = { id: "montgomery", prosePoints: 10, known: ["cbd"] };
  expect(() => readAdjustments(saved(text), open(CLEAN), terms)).toThrow(message);
});

const COURSE = 'title = "T"\n\n[[labs]]\nid = "cbd"\n\n[[labs]]\nid = "ntt"\ndue = 2027-01-29\n';

test("a due date is the end of its day, unless it has a time", () => {
  const dueIn = (text) => parseCourse("c", text, ["cbd", "ntt"]).labs[1].due;
  expect(dueIn(COURSE)).toBe("2027-01-29T23:59");
  expect(dueIn(COURSE.replace("-29", "-29T17:00:00"))).toBe("2027-01-29T17:00");
});

test.each([
  ['"ntt"', '"nt"', "course.toml:7: id: there is no lab “nt”"],
  ['"ntt"', '"CBD"', "course.toml:7: id: cbd is listed twice"],
  ["due", "dew", "course.toml:8: there is no setting dew"],
  ["2027-01-29", '"2027-02-30"', "course.toml:8: due: write it as"],
  ["2027-01-29", "2027-01-29T10:00:00Z", "with no zone"],
  ['id = "ntt"\n', "", "course.toml:6: id is missing"],
  ['"cbd"', "cbd", "course.toml:4: "],
])("a mistake in a course file is named with its line: %s to %s", (right, wrong, message) => {
  const text = COURSE.replace(right, wrong);
  expect(() => parseCourse("course.toml", text, ["cbd", "ntt"])).toThrow(message);
});
