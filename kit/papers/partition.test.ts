import fc from "fast-check";
import { expect, test } from "vitest";
import { areaOfChoice } from "./area.ts";
import { flamesOf } from "./flame.ts";
import { LINK_KINDS } from "./links.ts";
import { partition, presetOf } from "./partition.ts";

const paper = {
  processor: { megahertz: 1000 },
  logicMegahertz: 100,
  link: { kind: "dma", latencyMicroseconds: 10, cyclesPerWord: 1, baud: 1e6 },
  kernels: [
    { id: "big", microseconds: 45, inPaper: true, parts: ["system/u_big", "system/u_units"] },
    { id: "small", microseconds: 1, parts: ["system/u_units", "other"] },
    { id: "pack", microseconds: 9 },
  ],
  sharedParts: ["system/"],
};
const offload = { cycles: 400, words: [100, 200], bytes: [400, 800], serialTrips: 2 };
const jobs = [
  { kernel: "big", units: 2, offload },
  { kernel: "small", units: 1, offload },
  { kernel: "pack", units: 1 },
];
const microseconds = (changes) =>
  Math.round(1e9 * partition(paper, jobs, { ...presetOf(paper), ...changes }).seconds) / 1000;

test("a partition that can be done by hand", () => {
  // 10 µs of waiting, 3 of transfer and 4 of logic replace 90 of the 100 in software.
  const { speedUp, amdahl, alpha, kernels } = partition(paper, jobs, presetOf(paper));
  const { beta, gamma } = kernels.get("big");
  for (const [ours, expected] of [
    [speedUp, 100 / 27],
    [amdahl, 10],
    [alpha, 0.73],
    [beta, 1 - 17 / 90],
    [gamma, 4 / 17],
  ])
    expect(ours).toBeCloseTo(expected, 9);
  expect(kernels.get("pack").beta).toBeUndefined();
});

test("each setting moves the time as it should", () => {
  const link = (changes) => ({ ...paper.link, ...changes });
  expect(microseconds({ inHardware: [] })).toBe(100);
  expect(microseconds({ inHardware: ["big", "small", "pack"] })).toBe(17 + 17 + 9);
  expect(microseconds({ batch: 10 })).toBe(1 + 7 + 10);
  expect(microseconds({ batch: 10, link: link({ kind: "pipe" }) })).toBe(1 + 4 + 0.3 + 10);
  expect(microseconds({ processorMegahertz: 500 })).toBe(17 + 20);
  expect(microseconds({ logicMegahertz: 50 })).toBe(10 + 14 + 10);
  expect(microseconds({ link: link({ kind: "axi-lite", cyclesPerWord: 10 }) })).toBe(
    10 + 30 + 4 + 10,
  );
  expect(microseconds({ link: link({ kind: "uart" }) })).toBe(20 + 12_000 - 2 + 0.23 + 4 + 10);
  expect(microseconds({ microseconds: { big: 45, small: 1, pack: 100 } })).toBe(17 + 101);
});

test("under any settings the timeline is the total, and Amdahl's bound holds", () => {
  const settings = fc.record({
    inHardware: fc.subarray(["big", "small"]),
    batch: fc.integer({ min: 1, max: 100 }),
    processorMegahertz: fc.integer({ min: 10, max: 5000 }),
    logicMegahertz: fc.integer({ min: 5, max: 400 }),
    link: fc.record({
      kind: fc.constantFrom(...LINK_KINDS),
      baud: fc.integer({ min: 300, max: 12_500_000 }),
      latencyMicroseconds: fc.nat(20_000),
      cyclesPerWord: fc.integer({ min: 1, max: 50 }),
    }),
  });
  fc.assert(
    fc.property(settings, (changes) => {
      const result = partition(paper, jobs, { ...presetOf(paper), ...changes });
      const ends = result.jobs.map(({ spans }) => Math.max(...spans.map(({ end }) => end)));
      const starts = [
        ...result.jobs.slice(1).map(({ start }) => start),
        changes.batch * result.seconds,
      ];
      for (const [at, end] of ends.entries()) expect(end / starts[at]).toBeCloseTo(1, 9);
      expect(result.speedUp).toBeLessThanOrEqual(result.amdahl * (1 + 1e-12));
    }),
    { seed: 204 },
  );
});

test("a flame graph merges equal stacks, and each box lies within its caller", () => {
  const hash = { name: "H", inside: [{ kernel: "big", units: 2 }] };
  const root = {
    name: "all",
    inside: [hash, { kernel: "pack", units: 1 }, hash, { kernel: "big", units: 3 }],
  };
  expect(
    flamesOf(root, ({ units }) => units).map(({ path, start, seconds, calls }) => [
      path,
      start,
      seconds,
      calls,
    ]),
  ).toEqual([
    ["/all", 0, 8, 1],
    ["/all/H", 0, 4, 2],
    ["/all/H/big", 0, 4, 2],
    ["/all/pack", 4, 1, 1],
    ["/all/big", 5, 3, 1],
  ]);
});

test("hardware that two kernels share is counted once, and none is counted for software", () => {
  const luts = {
    "system/": 1,
    "system/u_big": 10,
    "system/u_units": 100,
    "other/": 1000,
    "other/u_x": 10_000,
  };
  const areas = Object.fromEntries(
    Object.entries(luts).map(([part, lut]) => [part, { lut, ff: 0, bram36: 0, dsp: 0 }]),
  );
  const choices = [[], ["big"], ["small"], ["big", "small"]];
  expect(choices.map((choice) => areaOfChoice(paper, areas, choice).lut)).toEqual([
    0, 111, 11_101, 11_111,
  ]);
});
