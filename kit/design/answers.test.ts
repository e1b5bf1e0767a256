import fc from "fast-check";
import { expect, test } from "vitest";
import { answersFile, hardwareIn, parseNumber, readAnswers } from "./answers.ts";

test("any text comes back from the file as it was typed", () => {
  const piece = fc.constantFrom("\n", "## b", "##", "\\", " ", "# Answers", "é", "x", "\t");
  const text = fc.array(piece).map((pieces) => pieces.join(""));
  fc.assert(
    fc.property(text, text, (a, b) => {
      const first = Object.fromEntries([answersFile({}, { a })]);
      expect(readAnswers(Object.fromEntries([answersFile(first, { b })]))).toEqual({ a, b });
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("answers are known by their contents, and are no part of a design", () => {
  const files = { "lee_17_Answers-1.txt": "\n# ANSWERS\n\n##Rate \n1/8\n", "a.sv": "", "b.py": "" };
  expect(readAnswers(files)).toEqual({ rate: "1/8" });
  expect(Object.keys(hardwareIn(files))).toEqual(["a.sv"]);
});

test.each([
  [" 1250\n", 1250],
  ["1 250", 1250],
  ["1,250,000", 1_250_000],
  ["0,125", 0.125],
  ["33,3 ms", 33.3],
  ["−4E-2", -0.04],
  ["1/25", 0.04],
  ["2**-5", 1 / 32],
  ["3×2^(-2)", 0.75],
  ["12.5%", 0.125],
])("%j is %d", (text, number) => {
  expect(parseNumber(text, "ms")).toBeCloseTo(number, 12);
});

test.each([
  ["1,250", "with a decimal point, or with no comma"],
  ["2⁻⁵", "Write a power with ^"],
  ["1/0", "is not a number"],
  ["1/2*3", "is not a number"],
  ["0x10", "is not a number"],
  ["33 s", "in ms"],
])("%j is refused", (text, message) => {
  expect(() => parseNumber(text, "ms")).toThrow(message);
});
