import fc from "fast-check";
import { expect, test } from "vitest";
import { nodePlatform } from "../cli/platform/platform.ts";
import { modelLoader } from "./platform.ts";
import { Recording } from "./recording.ts";
import { toVcd } from "./vcd.ts";

const CYCLES = 3000;
const inputAt = (cycle) => ((cycle >> 1) * 7919) % 2 ** 25;

async function record() {
  const { simulator } = await modelLoader(nodePlatform)("barrett");
  return Recording.of(simulator, (barrett) => {
    for (let cycle = 0; cycle < CYCLES; cycle++) {
      barrett.signal("x_i").set(inputAt(cycle));
      barrett.step();
    }
  });
}

test("any cycle reads the same from the changes and from the snapshots, in any order", async () => {
  const recording = await record();
  expect(recording.track("x_i").cycles).toHaveLength(CYCLES / 2);
  fc.assert(
    fc.property(fc.integer({ min: 3, max: CYCLES }), (cycle) => {
      expect(recording.number("r_o", cycle)).toBe(inputAt(cycle - 3) % 3329);
      expect(recording.stateAt(cycle).signal("r_o").get()).toBe(inputAt(cycle - 3) % 3329);
    }),
    { seed: 2, examples: [[CYCLES], [256], [255]] },
  );
});

test("the VCD holds every change at its time", async () => {
  const recording = await record();
  const [header, body] = toVcd(recording, "pq_barrett").split("$enddefinitions $end\n");
  expect(header.match(/\$scope/g).length).toBe(header.match(/\$upscope/g).length);
  const id = /\$var wire 12 (\S+) r_o \[11:0\]/.exec(header)[1];
  const changes = [];
  let time = 0;
  for (const line of body.split("\n")) {
    if (line.startsWith("#")) time = Number(line.slice(1));
    if (line.endsWith(` ${id}`)) changes.push([time / 10, Number.parseInt(line.slice(1), 2)]);
  }
  const { cycles, values } = recording.track("r_o");
  expect(changes).toEqual(cycles.map((cycle, at) => [cycle, values[at]]));
});
