import fc from "fast-check";
import { expect, test } from "vitest";
import { BOARD_NAMES } from "../design/boards.ts";
import { parseCourse, writeCourse } from "./course-file.ts";

const text = fc.string({
  unit: fc.oneof(
    fc.constantFrom(..."\"'\\\n\r\t\x7f#[]= "),
    fc.string({ unit: "binary", minLength: 1, maxLength: 1 }),
  ),
  minLength: 1,
});
const maybe = (value) => fc.option(value, { nil: undefined });
const upTo = (max) => fc.oneof(fc.nat(2), fc.double({ min: 0, max, noNaN: true }));
const minute = fc
  .date({ min: new Date("2000-01-01"), max: new Date("2100-01-01"), noInvalidDate: true })
  .map((date) => date.toISOString().slice(0, 16));

const lab = fc.record({
  id: fc.stringMatching(/^[a-z0-9_-]+$/),
  folder: maybe(text),
  column: maybe(text),
  weight: upTo(1e6),
  due: maybe(minute),
  checkoff: upTo(1e6),
  variants: fc.boolean(),
});
const course = fc.record({
  format: fc.constant(1),
  title: text,
  site: maybe(fc.webUrl()),
  id_column: maybe(text),
  board: maybe(fc.constantFrom(...BOARD_NAMES)),
  variant_seed: maybe(fc.stringMatching(/^[a-z0-9]{1,12}$/)),
  virtual_checkoffs: fc.boolean(),
  late: fc.record({
    percent_per_day: upTo(100),
    grace_minutes: upTo(1e6),
    max_days: maybe(upTo(99)),
  }),
  labs: fc.uniqueArray(lab, { selector: ({ id }) => id, minLength: 1 }),
});

test("a course that is written reads back the same", () => {
  fc.assert(
    fc.property(course, (given) => {
      const known = given.labs.flatMap(({ id, folder }) => (folder ? [] : id));
      expect(parseCourse("course.toml", writeCourse(given), known)).toEqual(given);
    }),
  );
});
