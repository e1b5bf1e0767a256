// The lab offload asks for what a board shows. Its checks must take what a real run gives.

import { afterAll, expect, test } from "vitest";
import { readLabFiles } from "../../cli/disk/labs.ts";
import { nodePlatform } from "../../cli/platform/platform.ts";
import { closeWorkshop, targetNamed, workshop } from "../../scripts/rigs/board.ts";
import { answersFile } from "../design/answers.ts";
import { Grader } from "../grading/grader.ts";
import { parseLab } from "../lab/lab.ts";
import { rehearse } from "./rehearse.ts";
import { needsSources } from "./target.ts";
import { timingRows } from "./timing.ts";

const grader = new Grader(nodePlatform, workshop.python);
afterAll(() => {
  grader.release();
  closeWorkshop();
});

const files = readLabFiles("offload");
const { variants } = parseLab("offload", files);
const turns = [0, 1, 2, 3];
const settings = turns.map((turn) =>
  Object.assign({}, ...variants.map(({ options }) => options[turn])),
);

test("it is on the board's list, and needs nothing of the student's", () => {
  expect(needsSources(targetNamed("offload"))).toBe(false);
});

test.each(settings)("what the page shows is right, and no prediction is: %j", async (values) => {
  const lab = parseLab("offload", files, values);
  const speeds = { clockMhz: values.mhz, baud: values.baud };
  const { rehearsal } = await rehearse(workshop, lab, {}, speeds);
  expect(rehearsal).toMatchObject({ passed: true, details: { operations: 4 * values.batch } });
  const [kernel, wire] = timingRows(rehearsal);
  const inMs = (shown) => String(Number.parseFloat(shown) * (shown.endsWith("ms") ? 1 : 1000));
  const passes = async (found_cycles, found_wire) => {
    const checks = lab.checks.filter(({ id }) => id.startsWith("found_"));
    const work = Object.fromEntries([answersFile({}, { found_cycles, found_wire })]);
    return (await grader.grade({ ...lab, checks }, work)).checks.map(({ passed }) => passed);
  };
  expect(await passes(kernel.found.replace(/\D/g, ""), inMs(wire.found))).toEqual([true, true]);
  expect(await passes(String(896 * 4 * values.batch), inMs(wire.predicted))).toEqual([
    false,
    false,
  ]);
});
