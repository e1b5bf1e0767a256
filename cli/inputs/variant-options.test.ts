import { expect, test } from "vitest";
import { parseCourse } from "../../kit/course/course-file.ts";
import { readLab } from "../disk/labs.ts";
import { enrolmentIn } from "./variant-options.ts";

const lab = readLab("barrett");
const courseWith = (top, own = "") =>
  parseCourse("c", `title = "T"\n${top}\n[[labs]]\nid = "barrett"\n${own}`, ["barrett"]);
const COURSES = {
  varied: courseWith('variant_seed = "fall"'),
  exempt: courseWith('variant_seed = "fall"', "variants = false"),
  plain: courseWith(""),
};
const ADA = { student: "ada", seed: "fall" };
const enrolment = (course, options) => enrolmentIn({ course, ...options }, lab, COURSES[course]);

test.each([
  ["varied", { student: "Ada" }, ADA],
  ["varied", { student: "ada", variantSeed: "Fall" }, ADA],
  ["varied", { standard: true }, undefined],
  ["exempt", { student: "ada", variantSeed: "fall" }, undefined],
  ["exempt", {}, undefined],
  ["plain", { student: "ada" }, undefined],
  [undefined, { student: "ada", variantSeed: "fall" }, ADA],
])("the course %s with %j gives the variant %j", (course, options, expected) => {
  expect(enrolment(course, options)).toEqual(expected);
});

test.each([
  ["varied", {}, "add --student"],
  ["varied", { variantSeed: "fall" }, "add --student"],
  ["varied", { student: "ada", variantSeed: "spring" }, "has the variant seed fall"],
  ["plain", { student: "ada", variantSeed: "fall" }, "has no variants"],
  [undefined, { student: "ada" }, "either --course or --variant-seed"],
])("the course %s with %j is refused", (course, options, message) => {
  expect(() => enrolment(course, options)).toThrow(message);
});
