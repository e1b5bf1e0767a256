// Every lab, held to the answers that its folder has: right, also right, and wrong.
import { range } from "es-toolkit";
import { afterAll, describe, expect, test } from "vitest";
import { labIds, readLab, readLabFiles } from "../cli/disk/labs.ts";
import { nodePlatform } from "../cli/platform/platform.ts";
import { compileForLab } from "../kit/design/compile.ts";
import { Grader } from "../kit/grading/grader.ts";
import { faultsOf, trialsOf, withoutBudget } from "../kit/grading/trials.ts";
import { isOfCost } from "../kit/lab/lab.ts";
import { WorkedLab } from "../kit/lab/worked.ts";
import { enrolmentOf } from "../kit/variants/enrolment.ts";
import { drawValues } from "../kit/variants/variants.ts";
import { Python } from "../wasm/python/python.ts";
import { VerilogTools } from "../wasm/yosys/tools.ts";

const IS_FULL = Boolean(process.env.PQLAB_FULL);
const seed = process.env.PQLAB_SEED ?? "test";
const SEEDS = Number(process.env.PQLAB_SEEDS ?? 0);
const ONLY = process.env.PQLAB_LABS?.split(",");
const FIXED_INTERFACES = ["cbd", "compress", "montgomery", "keccak-round"];
/** hls-ntt-fast stands for these in being held to its budget. */
const SLOW_TO_SYNTHESIZE = ["hls-keccak"];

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
  const everyAnswer = IS_FULL || FIXED_INTERFACES.includes(id);
  const examiner = { grader, python, seed, everyAnswer, everyOption: IS_FULL };
  // Labs that are marked on area take longest, so their variants wait for the full run.
  const isAreaPutOff = !IS_FULL && SLOW_TO_SYNTHESIZE.includes(id);
  const isPutOff = (name) =>
    (!IS_FULL && lab.checks.some(isOfCost) && name.startsWith("can be solved")) ||
    (isAreaPutOff && name.startsWith("gives its solution"));
  for (const { name, run } of trialsOf(id, readLabFiles(id), examiner))
    if (!isPutOff(name)) test(name, async () => expect(await run()).toEqual([]));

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
    return faultsOf(await grader.grade(IS_FULL ? lab : withoutBudget(lab), work, { seed }));
  }

  if (isAreaPutOff)
    test("gives its solution full marks, area aside", async () => {
      expect(await faultsWith([])).toEqual([]);
    });

  if (lab.needs.length)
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

test("two bugs at once get no cause, since neither accounts for all that is seen", async () => {
  const right = solutionOf("butterfly")["butterfly.sv"];
  const sum = ["below_q(13'(a_q[3]) + 13'(t_q))", "a_q[3] + t_q"];
  const others = [
    ["below_q(13'(a_q[3]) + Q - 13'(t_q))", "a_q[3] - t_q"],
    ["{a_q[2:0], a_i}", "{a_q[1:0], a_i, a_i}"],
  ];
  for (const other of others) {
    const files = { "butterfly.sv": right.replace(...sum).replace(...other) };
    const { checks } = await grader.grade(readLab("butterfly"), files, { seed });
    const inAStream = checks.find(({ name }) => name.includes("in every cycle"));
    expect(inAStream).toMatchObject({ passed: false, cause: undefined });
  }
});
