import { parse } from "smol-toml";
import { expect, test } from "vitest";
import { settingsForStudents } from "./for-students.ts";

const WAYS = [
  '"SECRET \\" # ] "',
  "'SECRET \\'",
  '"""\nSECRET ""\nrubric = "SECRET"\n"""',
  "'''SECRET\n'] '''",
];

test.each(WAYS)("a rubric and hints written as %s are taken out, and nothing else is", (text) => {
  const settings = `hints = [ # the student's ]\n${text},\n${text} ]\nq = 1 # variant: q
note = 'rubric = "kept"'\nprose = [{ ask = "a", "rubric"=${text} }]\n`;
  const cut = settingsForStudents("lab", settings, false);
  expect(cut).toContain("q = 1 # variant: q");
  expect(parse(cut)).toEqual({
    hints: [],
    q: 1,
    note: 'rubric = "kept"',
    prose: [{ ask: "a", rubric: "" }],
  });
  expect(parse(settingsForStudents("lab", settings)).hints).toEqual(parse(settings).hints);
});

test("a rubric that cannot be found is refused, and not published", () => {
  expect(() => settingsForStudents("lab", '[[prose]]\n"\\u0072ubric" = "SECRET"')).toThrow("plain");
});
