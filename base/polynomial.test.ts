import { expect, test } from "vitest";
import { parsePolynomial, schoolbook } from "./polynomial.ts";

const RING = { q: 17, n: 4 };

test.each([
  ["3 1 4", [3, 1, 4, 0]],
  ["[3, -1; 18]\n", [3, 16, 1, 0]],
  ["−1", [16, 0, 0, 0]],
  ["170000000000000000000001", [1, 0, 0, 0]],
  ["2 - x + 3X^3", [2, 16, 0, 3]],
  ["x² + 4*x**2 − 1", [16, 0, 5, 0]],
])("%j is read", (text, f) => {
  expect(parsePolynomial(text, RING)).toEqual(f);
});

test.each([
  ["", "Type numbers"],
  ["1 2 3 4 5", "5 numbers, and there is room for 4"],
  ["1.5", "“1.5” is not a whole number"],
  ["x^4", "too high"],
  ["x +", "is not a term"],
  ["2 3x", "is not a term"],
  ["1".repeat(10_001), "limit"],
])("bad input %# is refused", (text, cause) => {
  expect(() => parsePolynomial(text, RING)).toThrow(cause);
});

test("high terms wrap round with a minus sign", () => {
  expect(schoolbook([0, 0, 0, 1], [0, 1, 0, 0], RING)).toEqual([16, 0, 0, 0]);
});
