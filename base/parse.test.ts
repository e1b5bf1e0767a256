import { bytesToHex } from "@noble/hashes/utils.js";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseDecimal, parseHex } from "./parse.ts";
import { decodeText } from "./text.ts";

const TEXT = "# café\nx = 1\n";
const utf16 = Buffer.from(`\ufeff${TEXT}`, "utf16le");

test.each([
  ["a BOM", Buffer.from(`\ufeff${TEXT}`)],
  ["CRLF", Buffer.from(TEXT.replaceAll("\n", "\r\n"))],
  ["CR", Buffer.from(TEXT.replaceAll("\n", "\r"))],
  ["UTF-16LE", utf16],
  ["UTF-16BE", Buffer.from(utf16).swap16()],
])("text saved with %s reads as the clean text", (_, bytes) => {
  expect(decodeText(bytes, "f")).toBe(TEXT);
});

test("code in an older encoding keeps all of its ASCII", () => {
  expect(decodeText(Buffer.from(TEXT, "latin1"), "f")).toBe("# caf\ufffd\nx = 1\n");
});

test("UTF-16 with no mark is refused, with the remedy", () => {
  expect(() => decodeText(utf16.subarray(2), "f")).toThrow("save it as UTF-8");
});

test("a binary file is refused by name", () => {
  expect(() => decodeText(Uint8Array.of(80, 75, 3, 4, 0, 0), "a.zip")).toThrow(
    "a.zip is not a text",
  );
});

test("hex may have spaces, capitals and 0x", () => {
  const spellings = [(byte) => byte, (byte) => `0x${byte}, `, (byte) => ` ${byte.toUpperCase()}:`];
  fc.assert(
    fc.property(fc.uint8Array(), fc.constantFrom(...spellings), (bytes, spell) => {
      expect(parseHex(bytesToHex(bytes).replace(/../g, spell))).toEqual(bytes);
    }),
    { seed: 3 },
  );
});

test.each([
  ["abc", "odd number"],
  ["zz", "“z” is not a hex digit"],
  ["00 11", "32 bytes (64 hex digits) are needed, not 2"],
])("the hex %s is refused", (text, cause) => {
  expect(() => parseHex(text, 32)).toThrow(cause);
});

test("a decimal may have a point or a comma, unless that is ambiguous", () => {
  expect(["1.5", " 1,5 ", ".5", "0,125"].map((text) => parseDecimal(text, 0, 9999, "It"))).toEqual([
    1.5, 1.5, 0.5, 0.125,
  ]);
  expect(() => parseDecimal("1,500", 0, 9999, "It")).toThrow("decimal point");
  for (const text of ["", "-1", "1e3", "NaN", "10000"])
    expect(() => parseDecimal(text, 0, 9999, "It")).toThrow("It must be a number");
});
