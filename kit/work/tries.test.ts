import { expect, test } from "vitest";
import { MAX_TRIES, type Try, withTry } from "./tries.ts";

const made = (source: string, top = "dut", lut = 100) => ({
  files: { "a.cpp": source },
  top,
  cycles: 10,
  lut,
  dsp: 1,
});

test("a try belongs to its files and its top function", () => {
  const designs = [made("a"), made("a", "other"), made("b"), made("a", "dut", 90)];
  const tries = designs.reduce<Try[]>(withTry, []);
  expect(tries.map(({ number, top, lut }) => [number, top, lut])).toEqual([
    [1, "dut", 90],
    [2, "other", 100],
    [3, "dut", 100],
  ]);
});

test("past the limit the oldest try goes, and no number is used twice", () => {
  const designs = Array.from({ length: MAX_TRIES + 2 }, (_, at) => made(String(at)));
  const tries = designs.reduce<Try[]>(withTry, []);
  expect(tries).toHaveLength(MAX_TRIES);
  expect([tries[0]?.number, tries.at(-1)?.number]).toEqual([3, MAX_TRIES + 2]);
});
