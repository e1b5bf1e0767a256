import { expect, test } from "vitest";
import { canvasBook, saved, zipOf } from "../../scripts/rigs/class.ts";
import { appendCheckoffs } from "../course/checkoffs.ts";
import { freshSecret } from "../course/secret.ts";
import { sortDropped, uploadsAmong } from "./dropped.ts";
import { readRoster } from "./gradebook/roster.ts";

const heap = (files) =>
  Object.entries(files).map(([path, content]) => ({ path, blob: new Blob([content]) }));
const OVERRIDE = "student;override;reason\n101;20;mine";

async function sorted(files) {
  const { uploads = [], ...rest } = await sortDropped(heap(files));
  const names = Object.entries(rest).map(([role, each]) => [
    role,
    `${[each].flat().map(({ name }) => name)}`,
  ]);
  return { ...Object.fromEntries(names), uploads: uploads.map(({ path }) => path) };
}

test("files are told apart by what they hold", async () => {
  expect(
    await sorted({
      a: Buffer.from(`\ufeff${canvasBook(2)}`, "utf16le"),
      b: 'title = "T"\n[[labs]]\nid = "cbd"',
      c: `${freshSecret()}\n`,
      d: OVERRIDE,
      e: appendCheckoffs("", [{ student: "101", lab: "cbd" }]),
      e2: appendCheckoffs("", [{ student: "102", lab: "cbd" }]),
      f: zipOf({ "101.py": "" }),
      "102.sv": "module m(\n  id,\n  q);",
      ".DS_Store": "",
    }),
  ).toEqual({
    gradebook: "a",
    course: "b",
    secret: "c",
    adjustments: "d",
    checkoffs: "e,e2",
    uploads: ["f", "102.sv"],
  });
  expect(await sorted({ "grades_2027_01_29.csv": canvasBook(1) })).toHaveProperty("gradebook");
  await expect(sorted({ "a.csv": canvasBook(1), "b.csv": canvasBook(2) })).rejects.toThrow(
    "a.csv and b.csv could both be the gradebook",
  );
});

test.each([
  [{ "prose.csv": "\ufeffstudent,question,points,answer\r\n101,why,5,So\r\n" }, "under prose"],
  [{ "problems.csv": "kind,student,name,message\r\n" }, "one of a run’s results"],
  [{ "report.html": "<!doctype html>" }, "one of a run’s results"],
  [{ "cbd-results.zip": zipOf({ "state/last-run.json": "{}" }) }, "holds the results of a run"],
  [{ "week3/state/last-run.json": "{}", "week3/report.html": "" }, "week3 holds the results"],
  [{ "rooms.csv": "room,seats\nA,3\n" }, "rooms.csv has no row of titles with an id"],
])("what is no input takes no input's place: %#", async (files, message) => {
  await expect(sorted(files)).rejects.toThrow(message);
});

test("a student's file never passes for staff's", async () => {
  const files = {
    "a_101_7_adjustments.csv": OVERRIDE,
    "a_101_8_book.csv": canvasBook(1),
    "101/course.toml": "[[labs]]",
  };
  expect(await sorted(files)).toEqual({ uploads: Object.keys(files) });
});

test("the LMS's zip is opened, and a student's is left to them", async () => {
  const book = readRoster(saved(canvasBook(2)));
  const paths = async (files) => (await uploadsAmong(heap(files), book)).map(({ path }) => path);
  const zip = zipOf({ "101.py": "" });
  expect(await paths({ "all.zip": zip, "notes.txt": "" })).toEqual(["101.py", "notes.txt"]);
  expect(await paths({ "102.zip": zip, "999.zip": zip })).toEqual(["102.zip", "999.zip"]);
  await expect(paths({ "all.zip": "<html>" })).rejects.toThrow("all.zip is not a zip file");
});
