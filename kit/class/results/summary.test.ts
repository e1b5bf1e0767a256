import { expect, test } from "vitest";
import { checkResult, reportOfCompileError } from "../../grading/verdict.ts";
import { Tally } from "./summary.ts";

const check = { name: "Works", points: 1 };

test("mistakes and cycles come from a result's fields, whatever its words", () => {
  const tally = new Tally([check]);
  const area = { lut: 9, ff: 0, dsp: 0, bram36: 0 };
  tally.add("1", { checks: [checkResult(check, reportOfCompileError([]))] });
  tally.add("2", {
    checks: [checkResult(check, { problem: "The design does not compile, it says." })],
  });
  tally.add("3", {
    checks: [{ ...checkResult(check, null), measured: "5 cycles", cycles: 7 }],
    area,
  });
  expect(tally.mistakes).toEqual([{ cause: "The design does not compile", students: 1 }]);
  expect(tally.designs).toEqual([{ student: "3", cycles: 7, ...area }]);
});
