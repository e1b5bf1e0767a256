import fc from "fast-check";
import { expect, test } from "vitest";
import { parseLab, variantOf } from "../lab/lab.ts";
import { nextLab, showDuration } from "../work/progress.ts";
import { enrolmentOf } from "./enrolment.ts";
import { drawValues } from "./variants.ts";

const FILES = {
  "lab.toml": `format = 1
title = "Modulo {{q}}"
summary = ""
order = 1
language = "python"
minutes = 1
checks = [{ id = "sums", name = "sums", points = 100 }]
[variants]
q = [17, 13, 19, 23]
size = [{ n = 2, half = 1 }, { n = 4, half = 2 }, { n = 8, half = 4 }]`,
  "handout.md": "$q = {{q}}$, $2^{{n}}$ and $x^{{other}}$",
  "checks.py": "Q2 = 17  # variant: q\nN = 2  # variant: n",
  "starter/sums.sv": "localparam logic [11:0] Q = 12'd17;  // variant: q",
  "solution/sums.sv": "the secret",
};
const lab = parseLab("sums", FILES);
const draw = (student, seed = "fall") =>
  drawValues("sums", lab.variants, enrolmentOf(student, seed));

test("the standard lab is the default, and holds no solution", () => {
  expect(variantOf(lab)).toBe(lab);
  expect(lab).toMatchObject({ title: "Modulo 17", checksSource: "Q2 = 17\nN = 2" });
  expect(JSON.stringify(lab)).not.toContain("the secret");
});

test("a variant has its values in the handout, the starter and the checks", () => {
  const varied = variantOf(lab, enrolmentOf("1001", "fall"));
  const { q, n } = draw("1001");
  expect(varied).toMatchObject({
    handout: `$q = ${q}$, $2^${n}$ and $x^{{other}}$`,
    starter: { "sums.sv": `localparam logic [11:0] Q = 12'd${q};` },
    checksSource: `Q2 = ${q}\nN = ${n}`,
  });
  expect(varied.version).not.toBe(lab.version);
});

test("a draw stays the same from release to release", () => {
  expect(["1001", "1002", "1003", "ab12"].map((id) => Object.values(draw(id)).join())).toEqual([
    "13,8,4",
    "23,8,4",
    "19,4,2",
    "13,8,4",
  ]);
});

test("a class gets every option but the standard one, about evenly", () => {
  const drawn = Array.from({ length: 300 }, (_, id) => draw(String(id)));
  const counts = Map.groupBy(drawn, ({ q }) => q);
  expect([...counts.keys()].sort()).toEqual([13, 19, 23]);
  for (const { length } of counts.values()) expect(length).toBeGreaterThan(70);
  expect(drawn.every(({ n, half }) => n > 2 && n === 2 * half)).toBe(true);
  expect(drawn).not.toEqual(drawn.map((_, id) => draw(String(id), "spring")));
});

test("an id is the same student in any letter case, with blanks, or with its zeros dropped", () => {
  const id = fc.stringMatching(/^[a-z0-9]{1,12}$/);
  fc.assert(
    fc.property(id, (text) => {
      expect(enrolmentOf(` ${text.toUpperCase()}\r`, "Fall ")).toEqual(enrolmentOf(text, "fall"));
    }),
    { seed: 1 },
  );
  expect(enrolmentOf("００42", "s")).toEqual(enrolmentOf("42", "s"));
});

test.each([
  ["", "fall", "needs the student’s id"],
  ["1", " ", "needs the class’s variant seed"],
  ["a; rm", "fall", "“a; rm” cannot be an id"],
  ["1", "x".repeat(101), "up to 100"],
])("the id %j with the seed %j is refused", (student, seed, message) => {
  expect(() => enrolmentOf(student, seed)).toThrow(message);
});

test.each([
  ["\nQ = 18  # variant: q", "sums/checks.py:2: the line’s last number must be 17"],
  ["Q = 17  # variant: p", "sums/checks.py:1: [variants] sets no p"],
])("a marked line that is wrong is named: %j", (text, message) => {
  expect(() => parseLab("sums", { ...FILES, "checks.py": text })).toThrow(message);
});

test.each([
  ["----", 0],
  ["x-x-", 3],
  ["x-xx", 1],
  ["xxxx", undefined],
])("with %s done, the next lab is number %s", (marks, next) => {
  const labs = [...marks].map((mark, at) => ({ at, progress: { isDone: mark === "x" } }));
  expect(nextLab(labs)?.at).toBe(next);
});

test("long labs are given in hours", () => {
  expect([30, 150, 600].map(showDuration)).toEqual(["30 minutes", "2.5 hours", "10 hours"]);
});

test("a supplied file may be marked for another lab's variants", () => {
  const lab = parseLab("sums", { ...FILES, "supplied/other.py": "P = 5  # variant: p" });
  expect(lab.supplied["other.py"]).toBe("P = 5");
});
