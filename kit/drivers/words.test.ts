import { expect, test } from "vitest";
import { bytesOfLongWords, bytesOfNumber, longWordsIn, numberAt, numbersIn } from "./words.ts";

test("a number's lowest byte comes first, and its top bit is no sign", () => {
  expect(bytesOfNumber(0xfedc_ba98, 4)).toEqual([0x98, 0xba, 0xdc, 0xfe]);
  expect(numberAt([0, 0x98, 0xba, 0xdc, 0xfe], 1, 4)).toBe(0xfedc_ba98);
});

test("zeros fill the last word", () => {
  const bytes = Uint8Array.of(1, 2, 3, 4, 5, 6, 7, 0xff, 9);
  expect(numbersIn(bytes, 4)).toEqual([0x0403_0201, 0xff07_0605, 9]);
  expect(longWordsIn(bytes)).toEqual([0xff07_0605_0403_0201n, 9n]);
  expect([...bytesOfLongWords(longWordsIn(bytes))]).toEqual([...bytes, ...Array(7).fill(0)]);
});
