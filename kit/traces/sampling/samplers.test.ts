import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { centredBinomial } from "../../../base/binomial.ts";
import { nodePlatform } from "../../../cli/platform/platform.ts";
import { modelLoader } from "../../../wasm/platform.ts";
import { Python } from "../../../wasm/python/python.ts";
import { Model } from "../../model/model.ts";
import { runCbd, runReject, timeSamplers } from "./samplers.ts";

const load = modelLoader(nodePlatform);
const python = new Python(nodePlatform);
const model = new Model(python);
afterAll(() => python.stop());

test("the draws are the model's coefficients", async () => {
  const property = fc.asyncProperty(
    fc.constantFrom(2, 3),
    fc.uint8Array({ minLength: 192, maxLength: 192 }),
    async (eta, bytes) => {
      const data = bytes.slice(0, 64 * eta);
      const run = await runCbd(load, eta, data);
      expect(run.draws.map(({ value }) => value.value)).toEqual(
        await model.kernel("sample_cbd", eta, data),
      );
      expect([run.bytes, run.cycles]).toEqual([[...data], 258]);
    },
  );
  await fc.assert(property, { seed: 8, numRuns: 10 });
});

test("the kept candidates are the model's, also when the bytes run out", async () => {
  const property = fc.asyncProperty(
    fc.uint8Array({ maxLength: 200, size: "max" }),
    fc.integer({ min: 1, max: 256 }),
    async (data, wanted) => {
      const { candidates } = await runReject(load, data, wanted);
      const kept = candidates.filter(({ index }) => index !== undefined);
      expect(kept.map(({ value }) => value.value)).toEqual(
        await model.kernel("sample_uniform", data, wanted),
      );
    },
  );
  await fc.assert(property, {
    seed: 9,
    numRuns: 40,
    examples: [
      [Uint8Array.of(1, 13, 0), 5],
      [new Uint8Array(), 1],
    ],
  });
});

test("only rejection's time varies, around 317 cycles", async () => {
  const timings = await timeSamplers(load, Uint8Array.of(1), 200);
  expect(new Set(timings.map(({ cbd }) => cbd))).toEqual(new Set([258]));
  expect(new Set(timings.map(({ reject }) => reject)).size).toBeGreaterThan(20);
  expect(Math.abs(timings.reduce((sum, { reject }) => sum + reject, 0) / 200 - 317)).toBeLessThan(
    3,
  );
});

test("the outline is the binomial", () => {
  expect(centredBinomial(2).map((chance) => 16 * chance)).toEqual([1, 4, 6, 4, 1]);
});
