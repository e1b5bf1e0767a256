// Every lab, held to the answers that its folder has: right, also right, and wrong.

import { range } from "es-toolkit";
import { afterAll, describe, expect, test } from "vitest";
import { labIds, readLab, readLabFiles } from "../cli/disk/labs.ts";
import { nodePlatform } from "../cli/platform/platform.ts";
import { compileForLab } from "../kit/design/compile.ts";
import { Grader } from "../kit/grading/grader.ts";
import { omissions } from "../kit/grading/omissions.ts";
import { faultsOf, trialsOf } from "../kit/grading/trials.ts";
import { withoutSynthesis } from "../kit/lab/lab.ts";
import { WorkedLab } from "../kit/lab/worked.ts";
import { enrolmentOf } from "../kit/variants/enrolment.ts";
import { drawValues } from "../kit/variants/variants.ts";
import { IS_FULL } from "../scripts/rigs/full.ts";
import { Python } from "../wasm/python/python.ts";
import { VerilogTools } from "../wasm/yosys/tools.ts";

const seed = process.env.PQLAB_SEED ?? "test";
const SEEDS = Number(process.env.PQLAB_SEEDS ?? 0);
const ONLY = process.env.PQLAB_LABS?.split(",");
/** Short of the full run, this lab gets every trial, and the others only that of their solution. */
const TRIED_IN_FULL = "montgomery";

const solutionOf = (id, values) => new WorkedLab(id, readLabFiles(id), values).solution;
const SOLUTIONS = labIds().flatMap((id) => Object.values(solutionOf(id)));

const python = new Python(nodePlatform);
const tools = new VerilogTools(nodePlatform);
const grader = new Grader(nodePlatform, python, tools);
afterAll(() => {
  grader.release();
  python.stop();
  tools.stop();
});

describe.each(labIds().filter((id) => ONLY?.includes(id) ?? true))("the lab %s", (id) => {
  const lab = readLab(id);
  const examiner = { grader, python, seed, everyAnswer: true, everyOption: IS_FULL };
  const trials = trialsOf(id, readLabFiles(id), examiner);
  if (IS_FULL || id === TRIED_IN_FULL)
    for (const { name, run } of trials) test(name, async () => expect(await run()).toEqual([]));
  else
    test("lacks nothing, and gives its solution full marks, area and delay aside", async () => {
      expect(omissions(new WorkedLab(id, readLabFiles(id)), readLabFiles(id))).toEqual([]);
      const verdict = await grader.grade(withoutSynthesis(lab), solutionOf(id), { seed });
      expect(faultsOf(verdict)).toEqual([]);
    });

  if (SEEDS)
    test.each(new WorkedLab(id, readLabFiles(id)).wrongAnswers.map((wrong, at) => [at + 1, wrong]))(
      `gives wrong answer %i one mark over ${SEEDS} seeds`,
      async (_, wrong) => {
        const files = new WorkedLab(id, readLabFiles(id)).filesOf(wrong);
        const scores = [];
        for (const each of range(SEEDS))
          scores.push((await grader.grade(lab, files, { seed: `seed ${each}` })).score);
        expect(scores).toEqual(range(SEEDS).map(() => wrong.score));
      },
      SEEDS * 60_000,
    );

  test("has a week, is out of 100, and supplies no solution", () => {
    expect(lab.week).toBeDefined();
    expect(lab.checks.reduce((sum, { points }) => sum + points, 0)).toBe(100);
    expect(SOLUTIONS.filter((text) => Object.values(lab.supplied).includes(text))).toEqual([]);
  });

  if (lab.language === "verilog")
    test("has a starter that compiles with no warning", async () => {
      expect((await compileForLab(tools, lab, lab.starter)).diagnostics).toEqual([]);
    });

  async function faultsWith(own) {
    const work = Object.assign({}, ...own, solutionOf(id));
    return faultsOf(await grader.grade(lab, work, { seed }));
  }

  if (IS_FULL && lab.needs.length)
    test("takes our block, or the student's own from an earlier lab", async () => {
      for (const earlier of lab.needs.map((other) => readLab(other))) {
        expect(earlier.order).toBeLessThan(lab.order);
        expect(Object.keys(lab.supplied)).toContain(Object.keys(earlier.starter)[0]);
      }
      expect(await faultsWith(lab.needs.map((other) => solutionOf(other)))).toEqual([]);
    });

  if (IS_FULL && lab.needs.some((other) => readLab(other).language === "python"))
    test("takes Python that was written for a variant", async () => {
      const drawn = (other) =>
        drawValues(other, readLab(other).variants, enrolmentOf("1001", seed));
      expect(await faultsWith(lab.needs.map((other) => solutionOf(other, drawn(other))))).toEqual(
        [],
      );
    });
});

test.each([
  [
    "an uncorrected difference",
    "below_q(13'(a_q[3]) + Q - 13'(t_q))",
    "a_q[3] - t_q",
    "Neither output is corrected",
  ],
  ["a misaligned a", "{a_q[2:0], a_i}", "{a_q[1:0], a_i, a_i}", undefined],
])("an uncorrected sum and %s get only a cause that covers both", async (_, from, to, cause) => {
  const design = solutionOf("butterfly")
    ["butterfly.sv"].replace("below_q(13'(a_q[3]) + 13'(t_q))", "a_q[3] + t_q")
    .replace(from, to);
  const lab = withoutSynthesis(readLab("butterfly"));
  const { checks } = await grader.grade(lab, { "butterfly.sv": design }, { seed });
  const inAStream = checks.find(({ name }) => name.includes("in every cycle"));
  expect([inAStream.passed, inAStream.cause?.split(".")[0]]).toEqual([false, cause]);
});
