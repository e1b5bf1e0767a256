import { expect, test, vi } from "vitest";
import { readLabFiles } from "../../cli/disk/labs.ts";
import { isOfCost, parseLab } from "../lab/lab.ts";
import { withPrivateChecks } from "../lab/private.ts";
import { areaTime, CostJudge } from "./cost.ts";

/** The example in the project's handout. */
const COST = {
  lut: 800,
  ff: 400,
  dsp: 3,
  bram36: 1,
  logic_ns: 5.5,
  path: [{ file: "a.sv", line: 7 }],
};
const CAUSES = { slow: { cause: "slow" }, large: { hint: "large" } };

function judgeOf(budget, synthesis = { cost: COST }) {
  const synthesize = vi.fn(async () => synthesis);
  const costs = new CostJudge({ lab: { budget }, tools: { synthesize } }, {});
  return { synthesize, costs, judge: (check) => costs.judge(check, 4488, CAUSES) };
}

test("area × time is the handout's, and no period is under 4 ns", () => {
  expect(areaTime(COST, 5000)).toMatchObject({ area: 1600, product: 80_000 });
  expect(areaTime({ ...COST, logic_ns: 0 }, 5000).product).toBe(32_000);
});

test("a limit may be met exactly, and one synthesis serves every check", async () => {
  const { judge, synthesize } = judgeOf({ lut: 800, dsp: 3 });
  const within = (limit) => judge({ area_time: { limit, extra_cycles: 512 } });
  expect(await judge({ cycles: 4488, within_budget: true })).toMatchObject({
    report: null,
    cycles: 4488,
  });
  expect(await within(80_000)).toEqual({
    report: null,
    area_time: 80_000,
    measured: "estimated 80,000 LUT·µs: area 1,600 × 5,000 cycles × 10 ns",
  });
  expect((await within(79_999)).report.problem).toContain("The limit is 79,999");
  expect(synthesize).toHaveBeenCalledTimes(1);
});

test("a design that is too slow is not synthesized", async () => {
  const { judge, synthesize } = judgeOf({});
  expect((await judge({ cycles: 4487, within_budget: true })).report.cause).toBe("slow");
  expect(synthesize).not.toHaveBeenCalled();
});

test("a design that is too large, or has no estimate, earns nothing", async () => {
  expect((await judgeOf({ ff: 399, bram36: 0 }).judge({ within_budget: true })).report).toEqual({
    problem:
      "Yosys estimates that the design is over the budget: 400 FF against 399, 1 BRAM36 against 0.",
    hint: "large",
  });
  const { judge } = judgeOf({}, { diagnostics: [{ severity: "error", message: "Time limit" }] });
  expect((await judge({ within_budget: true })).report.problem).toContain("Time limit");
});

test("logic delay and area are judged in a lab that counts no cycles", async () => {
  const { costs } = judgeOf({ lut: 800 });
  const judge = (check) => costs.judge(check, undefined, CAUSES);
  expect((await judge({ within_budget: true, logic_ns: 5.5 })).report).toBeNull();
  expect((await judge({ logic_ns: 5.4, hint: "Cut it." })).report).toEqual({
    problem: expect.stringContaining(
      "5.5 ns of logic on its slowest path, and the limit is 5.4 ns",
    ),
    where: "The path goes through a.sv:7.",
    hint: "Cut it.",
  });
  await expect(judge({ cycles: 5 })).rejects.toThrow("no check counted cycles");
});

test("a lab's version follows its budget and targets, which come after its simulations", () => {
  const files = readLabFiles("project");
  const edited = (from, to) =>
    parseLab("project", { ...files, "lab.toml": files["lab.toml"].replace(from, to) });
  const versions = [edited("", ""), edited("dsp = 90", "dsp = 9"), edited("300_000", "3")];
  expect(new Set(versions.map(({ version }) => version)).size).toBe(3);
  expect(() => edited('id = "corners"', 'id = "corners"\ncycles = 5')).toThrow("straight after");
});

test("a private check that simulates runs before the public ones of cost", () => {
  const extra = '[[checks]]\nid = "unannounced"\nname = "unannounced"\npoints = 5';
  const files = withPrivateChecks({ ...readLabFiles("barrett"), "private/checks.toml": extra });
  const { checks } = parseLab("barrett", files);
  expect(checks[checks.findIndex(isOfCost) - 1].id).toBe("unannounced");
});
