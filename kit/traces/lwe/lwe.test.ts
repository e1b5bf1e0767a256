import fc from "fast-check";
import { expect, test } from "vitest";
import { centred, compress, decompress, mod } from "../../../base/polynomial.ts";
import { nodePlatform } from "../../../cli/platform/platform.ts";
import { Python } from "../../../wasm/python/python.ts";
import { Model } from "../../model/model.ts";
import { EXAMPLE, runExchange } from "../kem/exchange.ts";
import { bitFailureRate, noiseDistribution, sampleTrials } from "./failure.ts";
import { BASES, distance, nearest, roundTo } from "./lattice.ts";
import { bitFrom, ledgersOf } from "./ledger.ts";
import { eliminate, encrypt, makeToy, parsePrime } from "./toy.ts";

const toys = [
  fc.constantFrom(5, 17, 97, 3329),
  fc.array(fc.integer({ min: -2, max: 2 }), { minLength: 3, maxLength: 3 }),
  fc.nat(),
];

function expectBalanced({ q, v, su, w, large, ey, e2, se1, mu, rounding = { v: 0, su: 0 } }) {
  expect([v, su, w]).toEqual(
    [large + ey + e2 + rounding.v + mu, large + se1 + rounding.su, v - su].map((sum) =>
      mod(sum, q),
    ),
  );
}

test("both bases make one lattice, and only the short one rounds small noise away", () => {
  for (const arrow of BASES.short) expect(roundTo(BASES.skewed, arrow).lands).toEqual(arrow);
  const noisy = [20, 11];
  expect(roundTo(BASES.short, noisy).lands).toEqual(nearest(noisy));
  expect(distance(roundTo(BASES.skewed, noisy).lands, noisy)).toBeGreaterThan(10);
});

test("elimination is off by exactly its hidden error, which is none without noise", () => {
  fc.assert(
    fc.property(...toys, fc.boolean(), (q, s, seed, noisy) => {
      const { equations } = eliminate(makeToy(q, s, seed, noisy)).at(-1);
      expect(equations.map(({ a }) => a)).toEqual([
        [1, 0, 0],
        [0, 1, 0],
        [0, 0, 1],
      ]);
      expect(equations.map(({ t, noise }) => centred(t - noise, q))).toEqual(s);
      expect(equations.some(({ noise }) => noise !== 0)).toBe(noisy);
    }),
    { seed: 4 },
  );
});

test("the toy's terms add up", () => {
  fc.assert(
    fc.property(...toys, fc.nat(1), (q, s, seed, bit) =>
      expectBalanced(encrypt(makeToy(q, s, seed, true), bit)),
    ),
    { seed: 5 },
  );
});

test("a modulus must be prime", () => {
  expect(parsePrime(" 97 ")).toBe(97);
  expect(() => parsePrime("91")).toThrow("91 is not prime: it is 7 × 13");
  expect(() => parsePrime("1")).toThrow("from 5 to 3329");
});

test("real terms add up to the model's values, and compression is the model's", async () => {
  const python = new Python(nodePlatform);
  const model = new Model(python);
  const { traces } = await runExchange(model.trace.bind(model), {
    ...EXAMPLE,
    set: "ML-KEM-512",
    flip: undefined,
  });
  for (const [at, ledger] of ledgersOf(traces.keyGen, traces.encaps, traces.decaps).entries()) {
    expectBalanced(ledger);
    expect(bitFrom(ledger.w, 3329)).toBe((EXAMPLE.m[at >> 3] >> (at & 7)) & 1);
  }
  const all = Array.from({ length: 3329 }, (_, x) => x);
  expect(all.map((x) => bitFrom(x, 3329))).toEqual(await model.kernel("compress", 1, all));
  for (let d = 1; d <= 11; d++) {
    const marks = all.slice(0, 2 ** d);
    expect(all.map((x) => compress(x, d))).toEqual(await model.kernel("compress", d, all));
    expect(marks.map((y) => decompress(y, d))).toEqual(await model.kernel("decompress", d, marks));
  }
  python.stop();
});

test.each([
  [{ k: 2, eta1: 3, eta2: 2, du: 10, dv: 4 }, -138.8],
  [{ k: 3, eta1: 2, eta2: 2, du: 10, dv: 4 }, -164.8],
  [{ k: 4, eta1: 2, eta2: 2, du: 11, dv: 5 }, -174.8],
])(
  "the computed failure rate of %j is within half a bit of FIPS 203's Table 1",
  async (settings, published) => {
    expect(Math.log2(256 * bitFailureRate(await noiseDistribution(settings)))).toBeCloseTo(
      published,
      0,
    );
  },
);

test.each([
  { k: 3, eta1: 16, eta2: 16, du: 10, dv: 4 },
  { k: 3, eta1: 2, eta2: 2, du: 10, dv: 1 },
  { k: 3, eta1: 3, eta2: 3, du: 6, dv: 3 },
])("sampling agrees with computing for %j", async (settings) => {
  const expected = 60 * 256 * bitFailureRate(await noiseDistribution(settings));
  const flipped = (await sampleTrials(settings, 60, 9)).reduce(
    (sum, trial) => sum + trial.flipped,
    0,
  );
  expect(expected).toBeGreaterThan(100);
  expect(Math.abs(flipped - expected)).toBeLessThan(4 * Math.sqrt(expected));
});
