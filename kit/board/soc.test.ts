// The processor's system as one piece of RTL, held to kit/soc's joined models cycle for cycle.
import { range } from "es-toolkit";
import { afterAll, expect, test } from "vitest";
import { nodePlatform } from "../../cli/platform/platform.ts";
import { closeWorkshop, targetNamed, workshop } from "../../scripts/rigs/board.ts";
import { IS_FULL } from "../../scripts/rigs/full.ts";
import { powerUp } from "../../wasm/netlist/simulator.ts";
import { usualSpeeds } from "./clocks.ts";
import { operationsIn } from "./timing.ts";
import { verifyOn } from "./verify.ts";
import { compileVirtualBoard, powerVirtualBoard, virtualPort } from "./virtual-port.ts";
import { wrap } from "./wrap.ts";

const { parts, tools, python } = workshop;
const target = targetNamed("soc");
const program = await compileVirtualBoard(tools, wrap(parts, target, {}, usualSpeeds(target)));
const board = await powerVirtualBoard(program, 1);
afterAll(closeWorkshop);

const verified = (options, wanted = target) =>
  verifyOn(virtualPort(board), 115_200, python, wanted, { platform: nodePlatform, ...options });

function expectSimulatedCycles({ passed, message, seed, rows }) {
  expect(passed, `${message} The seed is ${seed}.`).toBe(true);
  for (const { name, where, cycles, simulated_cycles } of rows)
    expect(cycles, `${name} in ${where}, with the seed ${seed}`).toBe(simulated_cycles);
}

test("a key generation of each standard on the blocks takes the simulation's cycles", async () => {
  const result = await verified({ only: "keygen on the blocks" });
  expectSimulatedCycles(result);
  expect(result.rows.map(({ name }) => name)).toEqual(["ML-KEM-768 keygen", "ML-DSA-44 keygen"]);
  expect(operationsIn(result).note).toContain("Each count equals the simulation’s.");
  result.rows[1].cycles++;
  expect(operationsIn(result).note).toContain("1 of 2 counts differ");
});

test.each(range(1, 21))("the firmware is whole after power-up %i", async (seed) => {
  const top = await powerUp(program, { seed });
  const memory = top.signal(top.signals.find(({ name }) => name.endsWith("u_memory.words")).name);
  const words = () => range(memory.depth).map((row) => memory.get(row));
  const image = words();
  top.signal("uart_rx").set(1);
  top.run(50);
  expect(words().flatMap((word, row) => (word === image[row] ? [] : [row]))).toEqual([]);
});

test("a board with other firmware is not compared", async () => {
  const supplied = { ...target.supplied, "firmware.mem": "00000013" };
  expect(await verified({}, { ...target, supplied })).toMatchObject({ fault: "bitstream" });
});

if (IS_FULL)
  test("so does every operation, and one in software", async () => {
    const result = await verified({});
    expectSimulatedCycles(result);
    const [onBlocks, inSoftware, ...others] = result.rows;
    expect([onBlocks.where, inSoftware.where, others.length]).toEqual(["blocks", "software", 5]);
    expect(onBlocks.software_over_hardware).toBe(inSoftware.cycles / onBlocks.cycles);
    expect(onBlocks.software_over_hardware).toBeGreaterThan(10);
  });
