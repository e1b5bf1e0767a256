import { expect, test } from "vitest";
import { readLabFiles } from "../../cli/disk/labs.ts";
import { auditFiles } from "./audit.ts";
import { isKept } from "./figures.ts";
import { allMeasurements } from "./measurements.ts";

const measurements = await allMeasurements();

test("rtl/figures.json is up to date, or else `npm run figures` must be run", () => {
  expect(measurements.filter((each) => !isKept(each)).map(({ name }) => name)).toEqual([]);
});

test("the audit lab quotes the figures that the simulation gives", async () => {
  expect(readLabFiles("audit")).toMatchObject(await auditFiles());
});

test("a figure is not taken from the file once its inputs differ", () => {
  expect(isKept({ ...measurements[0], inputs: "another hash" })).toBe(false);
});
