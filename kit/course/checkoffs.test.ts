import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { appendCheckoffs, checkoffOf, mergeCheckoffs, readCheckoffs } from "./checkoffs.ts";

const AT = "2026-01-02T03:04:05.000Z";
const RESULT = {
  lab: "ntt",
  passed: true,
  source: "board",
  design_hash: "ab12",
  kernel_cycles: 35_848,
  seed: "0f",
  at: AT,
  details: { clock_mhz: 100 },
};
const row = (student, changes = {}) => ({ ...checkoffOf(RESULT, student, "TA"), ...changes });
const list = (...rows) => appendCheckoffs("", rows);
const students = (text) => readCheckoffs(text).map(({ student }) => student);

test("a new file has a heading, and later rows leave the earlier as they were", () => {
  const first = list(row("007"), checkoffOf(RESULT, "8", "TA", { student: "ada", seed: "fall" }));
  expect(first).toBe(
    "\ufeffstudent,lab,passed,source,design_hash,kernel_cycles,clock_mhz,seed,at,checked_by,variant\n" +
      `007,ntt,yes,board,ab12,35848,100,0f,${AT},TA,standard\n` +
      `8,ntt,yes,board,ab12,35848,100,0f,${AT},TA,ada (seed fall)\n`,
  );
  expect(appendCheckoffs(first, [row("9")]).startsWith(first)).toBe(true);
});

test("a file of format 1 opens, and gains the variant's column with its next row", () => {
  const path = join(import.meta.dirname, "../../tests/format-1/board/checkoffs.csv");
  const old = readFileSync(path, "utf8");
  const rows = readCheckoffs(old);
  expect(rows).toMatchObject([
    { student: "0042", passed: true, checked_by: "Zoë, TA", variant: "", line: 2 },
    { student: "ab12", passed: false, kernel_cycles: "2048", variant: "", line: 3 },
  ]);
  const longer = appendCheckoffs(old, [row("7")]);
  expect(readCheckoffs(longer)).toEqual([...rows, row("7", { line: 4 })]);
  expect(mergeCheckoffs(old, longer)).toBe(longer);
});

test("a file that a spreadsheet saved keeps its separator, order and own columns", () => {
  const saved =
    "Week 5;;\n\nLab;Student;Note;Passed;Source;Design hash;Kernel cycles;Clock MHz;Seed;At;Checked by;Variant\n" +
    `ntt;7;"late;\nfine";TRUE;board;ab12;35.848;100;0f;${AT};TA;standard\n;;;;;;;;;;;\n`;
  const merged = mergeCheckoffs(saved.replaceAll("\n", "\r\n"), list(row("007"), row("a;b")));
  expect(merged).toBe(`\ufeff${saved}ntt;"a;b";;yes;board;ab12;35848;100;0f;${AT};TA;standard\n`);
  expect(readCheckoffs(merged)).toMatchObject([
    { student: "7", line: 4 },
    { student: "a;b", line: 7 },
  ]);
});

test.each([
  [true, ["Y", "yes", "TRUE", "1", "Pass", "passed", "x", "X", "✓", "✔️", " y "]],
  [false, ["N", "no", "FALSE", "0", "Fail", "failed", "✗", "❌"]],
])("passed is %s for each of %j", (passed, words) => {
  const text = list() + words.map((word) => `7,ntt,${word}\n`).join("");
  expect(readCheckoffs(text).map((each) => each.passed)).toEqual(words.map(() => passed));
});

test.each([
  ["7,ntt,maybe", "a.csv, line 3: passed is “maybe”"],
  ["7,ntt,", "a.csv, line 3: passed is blank"],
  ["7,,oui", "a.csv, line 3: passed is “oui”"],
  ["7,,,board,ab12", "a.csv, line 3: passed is blank"],
  [",ntt,yes", "a.csv, line 3: the student is blank"],
])("the row %j is refused with its line, and not read as a failure", (line, message) => {
  expect(() => readCheckoffs(`${list(row("6"))}${line}\n`, "a.csv")).toThrow(message);
});

test("a lab stays as it was typed, and only totals and remarks are dropped", () => {
  const rest = "7, Barrett. ,Y\n8,,Y\nTotal,,1\nSumme,,12\n,,2\nBoard 3 is broken\nsum.li,ntt,N\n";
  expect(readCheckoffs(list() + rest)).toMatchObject([
    { student: "7", lab: "barrett.", passed: true },
    { student: "8", lab: "", passed: true },
    { student: "sum.li", lab: "ntt", passed: false },
  ]);
});

test("two lists that were pasted together are read as one", () => {
  expect(students(list(row("1")) + list(row("2")))).toEqual(["1", "2"]);
  const moved = list(row("2")).replace("student,lab", "lab,student");
  expect(() => readCheckoffs(list(row("1")) + moved)).toThrow("line 3: a second list");
});

test("joining loses no row, even when a spreadsheet has made their times alike", () => {
  const anyRow = fc.record({
    student: fc.constantFrom("1", "2"),
    lab: fc.constantFrom("ntt", ""),
    passed: fc.boolean(),
    source: fc.constantFrom("board", "emulated"),
    design_hash: fc.constantFrom("ab12", "cd34"),
    at: fc.constantFrom("", "2/1/2026"),
  });
  const rows = fc.array(
    anyRow.map((each) => row("", each)),
    { maxLength: 30 },
  );
  const tally = (text) =>
    Map.groupBy(readCheckoffs(text), ({ line, ...said }) => JSON.stringify(said));
  fc.assert(
    fc.property(rows, rows, (first, second) => {
      const files = [list(...first).replaceAll(",", ";"), list(...second)];
      const joined = mergeCheckoffs(...files);
      for (const [said, alike] of files.flatMap((file) => [...tally(file)]))
        expect(tally(joined).get(said).length).toBeGreaterThanOrEqual(alike.length);
      for (const file of files) expect(mergeCheckoffs(joined, file)).toBe(joined);
    }),
    { seed: 17 },
  );
});

test("joining keeps the notes of both TAs, with or without a title", () => {
  const noted = (student, title, note) =>
    list(row(student)).replace("variant\n", `variant${title}\n`).replace(/\n$/, `,${note}\n`);
  const joined = mergeCheckoffs(noted("1", "", "slow"), noted("2", ",Note", "own board"));
  expect(joined).toMatch(/variant,,Note\n1,.*standard,slow,\n2,.*standard,,own board\n$/);
});

test("any id comes back as it was, and none is a formula", () => {
  const text = fc.string({ unit: fc.constantFrom(...'=+-@",;\t\n aé1'), minLength: 1 });
  fc.assert(
    fc.property(text, (id) => {
      fc.pre(id.trim() !== "");
      const file = mergeCheckoffs("", list(row(id)));
      expect(readCheckoffs(file)).toEqual([row(id, { line: 2 })]);
      expect(file.split("variant\n")[1]).not.toMatch(/^"?[=+\-@]/);
    }),
    { seed: 203 },
  );
});

test("another file is refused, with the cause", () => {
  expect(() => readCheckoffs("Name,ID\nx,1", "grades.csv")).toThrow(
    "grades.csv has no row of titles",
  );
  expect(() => mergeCheckoffs(list(), "Name,ID", "a.csv", "b.csv")).toThrow(
    "b.csv has no row of titles",
  );
  expect(() => readCheckoffs("student,lab\n")).toThrow("has lost its passed");
  expect(() => readCheckoffs(list().replace("variant", "Passed"))).toThrow("two passed columns");
  expect(() => readCheckoffs(`${list()}"open,ntt`)).toThrow("never closed");
});
