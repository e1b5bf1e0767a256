// What a newcomer is told of the usual mistakes, by the real graders.
import { afterAll, expect, test } from "vitest";
import { readLabFiles } from "../../cli/disk/labs.ts";
import { nodePlatform as platform } from "../../cli/platform/platform.ts";
import { IS_FULL, sampled } from "../../scripts/rigs/full.ts";
import { replay } from "../../wasm/cocotb/replay.ts";
import { Python } from "../../wasm/python/python.ts";
import { SpareSandbox } from "../../wasm/python/spare.ts";
import { VerilogTools } from "../../wasm/yosys/tools.ts";
import { cursorOf } from "../../web/waves/cursor.ts";
import { levelAt } from "../../web/waves/rows.ts";
import { WorkedLab } from "../lab/worked.ts";
import { runBench } from "../simulate/bench.ts";
import { benchFailedAt } from "../simulate/failure-time.ts";
import { simulate } from "../simulate/simulate.ts";
import { Grader } from "./grader.ts";

const python = new Python(platform);
const tools = new VerilogTools(platform);
const grader = new Grader(platform, python, tools);
const spare = new SpareSandbox(platform, { withCocotb: true });
afterAll(() => {
  grader.release();
  spare.release();
  python.stop();
  tools.stop();
});

const start = new WorkedLab("start", readLabFiles("start"), { q: 10, landing: 2 });
const toy = new WorkedLab("ntt-python", readLabFiles("ntt-python"), { toy_q: 97, toy_zeta: 8 });

/** The checks with these ids, on the solution with one file edited. */
async function grade({ lab, solution }, ids, file, edit) {
  const waves = [];
  const verdict = await grader.grade(
    { ...lab, checks: lab.checks.filter(({ id }) => ids.includes(id)) },
    { ...solution, [file]: edit(solution[file]) },
    { seed: "test", onCheck: (_, each) => waves.push(each) },
  );
  return { ...verdict, waves };
}

const IN_LOOP = "        await FallingEdge(dut.clk_i)";
const LATER_TEST = `
@cocotb.test()
async def later(dut):
    dut.rst_i.value = 1
    Clock(dut.clk_i, 10, unit="ns").start()
    for _ in range(30):
        await FallingEdge(dut.clk_i)
`;
const RISING = "        await RisingEdge(dut.clk_i)";

const READINGS = [
  ["at falling edges, with a later test", (text) => text + LATER_TEST],
  [
    "at rising edges",
    (text) =>
      text
        .replace(`${IN_LOOP}\n`, "")
        .replace("(2 * Q):", `(2 * Q):\n${RISING}`)
        .split("\n\n    dut.enable_i.value = 0")[0],
  ],
  [
    "once a rising edge has settled",
    (text) =>
      text
        .replace(IN_LOOP, `${RISING}\n        await cocotb.triggers.ReadOnly()`)
        .split("\n\n    dut.enable_i.value = 0")[0],
  ],
];

test.each(sampled(READINGS, READINGS.slice(0, 1)))(
  "a caught bug's waveform opens on the value that a test read %s",
  async (_, edit) => {
    const { score, waves } = await grade(start, ["bug_1"], "test_counter.py", edit);
    const { times, tracks } = await replay(waves[0], ["count_o", "rst_i"]);
    const cursor = cursorOf({ waves: waves[0] }, times);
    const seen = Object.fromEntries(tracks.map((track) => [track.name, levelAt(track, cursor)]));
    expect({ score, cursor, ...seen }).toEqual({ score: 20, cursor: 11, count_o: 2, rst_i: 0 });
  },
);

test("a forgotten await is named, with its line", async () => {
  const { checks, diagnostics } = await grade(start, ["bug_1"], "test_counter.py", (text) =>
    text.replace(IN_LOOP, IN_LOOP.replace("await ", "")),
  );
  expect(checks[0].problem).toMatch(/assert 0 == \(1 % 10\)\ndut.count_o is 0$/);
  expect(checks[0].cause).toContain("missing on line 22 of test_counter.py. FallingEdge(…)");
  expect(diagnostics).toMatchObject([{ file: "test_counter.py", line: 22, severity: "warning" }]);
});

if (IS_FULL)
  test("a test of one's own is told of a library's coroutine that it did not await", async () => {
    const mine = `import cocotb
from cocotb.queue import Queue
@cocotb.test()
async def mine(dut):
    queue = Queue()
    queue.put(1)
    assert queue.qsize() == 1
`;
    const files = { "t.sv": "module t(input a, output b); assign b = a; endmodule", "my.py": mine };
    const { tests } = await simulate(
      { platform, tools, sandbox: spare.take() },
      { files, top: "t", seed: "1" },
    );
    expect(tests[0].cause).toContain("missing on line 6 of my.py. put(…)");
  });

test("a bench fails at its first error, and not at its end", async () => {
  const bench = `module tb; reg a = 0;
    initial begin #3 $warning("w"); #4 assert (a); #5 $error("e"); #100 $finish; end
  endmodule`;
  const result = await runBench(tools, { files: { "tb.sv": bench }, top: "tb" }, {});
  expect(benchFailedAt(result) / result.ending.time).toBe(7 / 112);
});

test("a bit select of an integer is named", async () => {
  const { checks } = await grade(start, ["nibbles_of_bytes"], "basics.py", (text) =>
    text.replace("byte & 0xF", "byte[3:0]"),
  );
  expect(checks[0].cause).toContain("For byte[3:0] write byte & 0xF.");
});

const LEFT_BEHIND = [
  ["q = 17 and ζ = 3", (text) => text.replace("Q = 97", "Q = 17").replace("ZETA = 8", "ZETA = 3")],
  ["ζ = 3", (text) => text.replace("ZETA = 8", "ZETA = 3")],
];

test.each(sampled(LEFT_BEHIND, LEFT_BEHIND.slice(0, 1)))(
  "the example's %s in a variant's toy is named",
  async (numbers, edit) => {
    const { checks } = await grade(toy, ["toy_forward", "toy_inverse"], "ntt.py", edit);
    const cause = `This uses the example's ${numbers}. Your toy has q = 97 and ζ = 8.`;
    expect(checks).toMatchObject([{ cause }, { cause }]);
  },
);

test("a long input is short above Expected, and whole at the end", async () => {
  const broken = `
def ntt(f): return f
def inverse_ntt(f, right=inverse_ntt): return f if len(set(f)) > 200 else right(f)
def multiply_ntts(f, g): return f
`;
  const ids = ["forward", "inverse", "pairs"];
  const { checks } = await grade(toy, ids, "ntt.py", (text) => text + broken);
  const [term, random, pairs] = checks;
  expect(term.call).toBe("ntt([1] + [0] * 255)");
  expect(pairs.call).toBe("multiply_ntts([0, 1] * 128, [0, 1] * 128)");
  expect(random.call.split(",")).toHaveLength(256);
  expect(random.message).toMatch(/\nInput: inverse_ntt\(\[(\d+, ){8}… 248 more\]\)\nExpected/);
  expect(random.message.endsWith(`\nThe whole input: ${random.call}`)).toBe(true);
});
