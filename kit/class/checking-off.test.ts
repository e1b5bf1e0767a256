import { expect, test } from "vitest";
import { readLab } from "../labs/folders.ts";
import { entriesAmong, identify, readEntries } from "./checking-off.ts";
import { parseCourse } from "./course-file.ts";
import { Gradebook } from "./gradebook.ts";
import { canvasBook, saved, zipOf } from "./testing.ts";

const lab = readLab("barrett");
const courseWith = (top, own = "") =>
  parseCourse("c", `title = "T"\n${top}\n[[labs]]\nid = "barrett"\n${own}`, ["barrett"]);
const course = courseWith('variant_seed = "fall"');
const book = new Gradebook(saved(canvasBook(3)), { lab, isRoster: true });
const source = (name) => `module ${name};\nendmodule\n`;
const variantOf = (student) => ({ student, seed: "fall" });
const dropped = (files) =>
  Object.entries(files).map(([path, content]) => ({ path, blob: new Blob([content]) }));

const DOWNLOAD = dropped({
  "submissions.zip": zipOf({
    "one_101_5_barrett_reduce.sv": source("barrett_reduce"),
    "one_101_6_helper.sv": source("helper"),
    "two_102_7_barrett_reduce.sv": source("barrett_reduce"),
    "gone_999_8_barrett_reduce.sv": source("barrett_reduce"),
  }),
});

test("the LMS's zip is a list of students, each with all of their files", async () => {
  const entries = await entriesAmong(DOWNLOAD, book);
  expect(entries.map(({ label }) => label)).toEqual([
    "Student, 101 (101)",
    "Student, 102 (102)",
    "gone_999_8_barrett_reduce.sv",
  ]);
  const { files } = await readEntries(lab, entries.slice(0, 1));
  expect(Object.keys(files)).toEqual(["barrett_reduce.sv", "helper.sv"]);
  await expect(readEntries(lab, entries.slice(0, 2))).rejects.toThrow("one student at a time");
});

test("bare files are one design, and their names are no one's id", async () => {
  const entries = await entriesAmong(dropped({ "a.sv": source("a"), "b.sv": source("b") }));
  expect(Object.keys((await readEntries(lab, entries)).files)).toEqual(["a.sv", "b.sv"]);
  expect(identify({ course: courseWith(""), lab, entry: entries[0] })).toMatchObject({
    id: "",
    needs: "Give the student’s id.",
  });
});

test("the gradebook says whose variant it is, whatever the file or the TA says", async () => {
  const [entry, , stray] = await entriesAmong(DOWNLOAD, book);
  const claims = variantOf("login102");
  expect(identify({ course, lab, book, entry, claims, typed: "login102" })).toEqual({
    id: "101",
    name: "Student, 101",
    enrolment: variantOf("login101"),
  });
  const ofStray = (typed) => identify({ course, lab, book, entry: stray, typed });
  expect(ofStray("999").needs).toContain("no one with this id");
  expect(ofStray("103").enrolment).toEqual(variantOf("login103"));
});

test("with no gradebook, neither Canvas's number nor the file's word is taken for the id", async () => {
  const entry = (await entriesAmong(DOWNLOAD)).find(({ student }) => student.id === "101");
  const of = (more) => identify({ course, lab, entry, ...more });
  expect(of({})).toEqual({ id: "", needs: expect.stringContaining("open the gradebook") });
  expect(of({ claims: variantOf("ada") })).toEqual({ ...of({}), offer: "ada" });
  expect(of({ typed: "101" }).needs).toContain("the LMS’s own number");
  expect(of({ typed: "a b" }).needs).toContain("cannot be an id");
  expect(of({ typed: "Ada" })).toEqual({ id: "Ada", enrolment: variantOf("ada") });
  const unvaried = courseWith('variant_seed = "fall"', "variants = false");
  expect(of({ course: unvaried, claims: variantOf("ada") })).toEqual({ id: "101" });
});
