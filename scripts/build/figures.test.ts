import { expect, test } from "vitest";
import { isKept } from "./figures.ts";
import { allMeasurements } from "./measurements.ts";

const measurements = await allMeasurements();

test("rtl/figures.json is up to date, or else `npm run figures` must be run", () => {
  expect(measurements.filter((each) => !isKept(each)).map(({ name }) => name)).toEqual([]);
});

test("a figure is not taken from the file once its inputs differ", () => {
  expect(isKept({ ...measurements[0], inputs: "another hash" })).toBe(false);
});
