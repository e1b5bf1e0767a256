import { expect, test } from "vitest";
import { readLab } from "../../cli/disk/labs.ts";
import { canvasBook, saved, zipOf } from "../../scripts/rigs/class.ts";
import { parseCourse } from "../course/course-file.ts";
import { entriesAmong, identify, readEntries } from "./checking-off.ts";
import { readRoster } from "./gradebook/roster.ts";

const lab = readLab("barrett");
const courseWith = (top, own = "") =>
  parseCourse("c", `title = "T"\n${top}\n[[labs]]\nid = "barrett"\n${own}`, ["barrett"]);
const course = courseWith('variant_seed = "fall"');
const book = readRoster(saved(canvasBook(3)));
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
  expect(of({})).toEqual({
    id: "",
    asked: "",
    needs: expect.stringContaining("open the gradebook"),
  });
  expect(of({ claims: variantOf("ada") })).toEqual({ ...of({}), offer: "ada" });
  expect(of({ typed: "101" }).needs).toContain("the LMS’s own number");
  expect(of({ typed: "a b" }).needs).toContain("cannot be an id");
  expect(of({ typed: "Ada" })).toMatchObject({ id: "Ada", enrolment: variantOf("ada") });
  const unvaried = courseWith('variant_seed = "fall"', "variants = false");
  expect(of({ course: unvaried, claims: variantOf("ada") })).toEqual({ id: "101", asked: "101" });
});

test("of two copies, the TA is asked which counts", async () => {
  const right = source("barrett_reduce");
  const copies = zipOf({ "barrett_reduce.sv": right, "old/barrett_reduce.sv": `${right}// old` });
  const entries = await entriesAmong(dropped({ "one_101_5_lab.zip": copies }), book);
  const { options } = await readEntries(lab, entries).catch((error) => error);
  expect(options).toEqual(["lab.zip/barrett_reduce.sv", "lab.zip/old/barrett_reduce.sv"]);
  const { files } = await readEntries(lab, entries, [options[0]]);
  expect(files).toEqual({ "barrett_reduce.sv": right });
});

test("a gradebook with no logins leaves the TA to ask", async () => {
  const bare = readRoster(saved("Student,ID,SIS User ID,SIS Login ID,Section\nAda,101,,,A\n"));
  const [entry] = await entriesAmong(DOWNLOAD, bare);
  const of = (typed) => identify({ course, lab, book: bare, entry, typed });
  expect(of(undefined).needs).toBe("Give the id that this student types.");
  expect(of("101").needs).toContain("the LMS’s own number");
  expect(of("ada")).toMatchObject({ id: "101", enrolment: variantOf("ada") });
});

test("a team's design is run as the variant of the member that its file or the TA names", async () => {
  const rows = ["Ada,ada@x.edu", "Bob,bob@x.edu"].map(
    (who, at) => `Participant ${at + 1},${who},T,`,
  );
  const teams = readRoster(
    saved(["Identifier,Full name,Email address,Group,Grade", ...rows].join("\n")),
  );
  const download = zipOf({ "T_9_assignsubmission_file/a.sv": source("barrett_reduce") });
  const [entry] = await entriesAmong(dropped({ "all.zip": download }), teams);
  const of = (more) => identify({ course, lab, book: teams, entry, ...more });
  const asBob = { name: "Ada", enrolment: variantOf("bob@x.edu") };
  expect(of({ claims: variantOf("bob@x.edu") })).toMatchObject(asBob);
  expect(of({ typed: "bob@x.edu" })).toMatchObject(asBob);
  for (const typed of [undefined, "eve@x.edu"])
    expect(of({ typed }).needs).toContain("the member whose variant");
});
