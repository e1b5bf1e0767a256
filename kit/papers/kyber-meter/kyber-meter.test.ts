import { createHash } from "node:crypto";
import { afterAll, expect, test } from "vitest";
import { nodePlatform } from "../../../cli/platform/platform.ts";
import { modelLoader } from "../../../wasm/platform.ts";
import { Python } from "../../../wasm/python/python.ts";
import { loadAndReset } from "../../drivers/ports.ts";
import { HASH_FUNCTIONS, rateOf } from "../../model/kernels.ts";
import { partition, presetOf } from "../partition.ts";
import { jobsIn } from "../profile.ts";
import { MeterDriver, meterBackend } from "./driver.ts";
import { runKyberMeter } from "./exchange.ts";
import { publishedSaving } from "./own-terms.ts";
import { KYBER_METER } from "./paper.ts";
import { BLOCKS, PUBLISHED_DMA, TOTALS } from "./published.ts";
import { seal, unseal } from "./reading.ts";

const FIRST_SEED = Number(process.env.PQLAB_SEED ?? 203);
const workshop = { python: new Python(nodePlatform), load: modelLoader(nodePlatform) };
afterAll(() => workshop.python.stop());

const meter = async () => (await loadAndReset(workshop.load, "kyber-meter")).simulator;

test.each(KYBER_METER.sets)(
  "%s on the system is software's, byte for byte, on random seeds",
  async (set) => {
    for (let seed = FIRST_SEED; seed < FIRST_SEED + 4; seed++) {
      const { checks, meterKey, utilityKey, eavesdropperKey } = await runKyberMeter(
        workshop,
        set,
        seed,
      );
      expect(Object.values(checks), `seed ${seed}`).toEqual(Array(5).fill(true));
      const sealed = seal(meterKey, new TextEncoder().encode("2.4 kW"));
      expect([unseal(utilityKey, sealed), unseal(eavesdropperKey, sealed)]).toEqual([
        "2.4 kW",
        undefined,
      ]);
    }
  },
);

test("one wrong bit from the hardware fails the check", async () => {
  const load = async (name) => {
    const block = await workshop.load(name);
    if (name !== "kyber-meter") return block;
    const data = block.simulator.signal("out_data_o");
    const { get } = data;
    let reads = 0;
    data.get = () => (++reads === 1500 ? get() ^ 1 : get()) >>> 0;
    return block;
  };
  const { checks } = await runKyberMeter({ ...workshop, load }, "Kyber512", 1);
  expect(Object.values(checks)).toContain(false);
});

test("the trace has the reference code's calls, and they predict the paper's totals", async () => {
  const run = await runKyberMeter(workshop, "Kyber512", 1);
  const keyGen = partition(KYBER_METER, jobsIn(run, "KeyGen"), presetOf(KYBER_METER));
  const calls = Object.keys(BLOCKS).map((block) => keyGen.kernels.get(block)?.calls ?? 0);
  expect(calls).toEqual([2, 1, 2, 2, 0, 27]);
  for (const [block, { units, words }] of Object.entries(BLOCKS)) {
    const job = jobsIn(run, "KeyGen", "Encaps").find(({ kernel }) => kernel === block);
    expect([job.units, job.offload.words[0] + job.offload.words[1]]).toEqual([units, words + 1]);
  }
  const { software, coDesign } = TOTALS.Kyber512;
  for (const [at, operation] of KYBER_METER.operations.entries()) {
    const predicted = software[at] - publishedSaving(jobsIn(run, operation), false);
    expect(Math.abs(predicted / coDesign[at] - 1)).toBeLessThan(0.015);
  }
});

test("the DMA's line passes within 2% of each published transfer", () => {
  for (const { hardware, working, words } of Object.values(BLOCKS)) {
    const fitted = PUBLISHED_DMA.latencyMicroseconds + (words * PUBLISHED_DMA.cyclesPerWord) / 100;
    expect(Math.abs(fitted / (hardware - working) - 1)).toBeLessThan(0.02);
  }
});

test.each(HASH_FUNCTIONS)("the ARM's sponge agrees with OpenSSL on %s", async (hash) => {
  const { sponge } = meterBackend(await meter()).kernels;
  const rate = rateOf(hash);
  for (const size of [0, rate - 1, rate, 2 * rate + 1]) {
    const message = new Uint8Array(size).fill(size);
    const options = hash.startsWith("SHAKE") ? { outputLength: 400 } : {};
    const digest = new Uint8Array(createHash(hash, options).update(message).digest());
    for (const [start, end] of [
      [0, 9],
      [9, digest.length],
      [3, 20],
    ])
      expect(sponge(hash, message, start, end - start).result).toEqual(digest.slice(start, end));
  }
});

test("a call that the system cannot take is refused, and the next one works", async () => {
  const driver = new MeterDriver(await meter());
  const f = Array(256).fill(-1);
  expect(() => driver.onVector("ntt", [f.with(9, 3329)])).toThrow(
    "3329 is out of the ntt block's range",
  );
  expect(() => driver.onVector("reduce", [f.with(9, 32768)])).toThrow("32768 is out of");
  expect(() => driver.onVector("ntt", Array(5).fill(f))).toThrow("1 to 4 polynomials");
  expect(driver.onVector("reduce", [f])).toEqual([Array(256).fill(3328)]);
});
