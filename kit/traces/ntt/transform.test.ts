import { mapValues } from "es-toolkit";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { mod } from "../../../base/polynomial.ts";
import { nodePlatform } from "../../../cli/platform/platform.ts";
import { modelLoader } from "../../../wasm/platform.ts";
import { findSourceLine } from "../probe.ts";
import { runProduct } from "./product.ts";
import { banksAt, coneOf } from "./queries.ts";
import { outputOf, runTransform, SIZES } from "./transform.ts";

const load = modelLoader(nodePlatform);

function draw(size, seed) {
  const { q, n } = SIZES[size];
  return fc.sample(fc.noBias(fc.nat(q - 1)), { seed, numRuns: n });
}

describe.each([
  ["toy", 1, 38],
  ["toy", 2, 31],
  ["toy", 4, 27],
  ["real", 1, 904],
  ["real", 2, 456],
  ["real", 4, 232],
])("%s size on %i butterflies", (size, lanes, cycles) => {
  const f = draw(size, lanes);

  test.each([false, true])("every sum that is shown is true (inverse: %s)", async (inverse) => {
    const run = await runTransform(load, { size, lanes, f, inverse });
    const { q, r, negatedInverse, strips } = run;
    expect(run.cycles).toBe(cycles);
    expect(strips[0].map((cell) => cell.value)).toEqual(f);
    for (const butterfly of run.butterflies) {
      const { layer, indices, zeta, banks } = butterfly;
      const { a, b, factor, zetaR, product, m, u, t } = mapValues(butterfly, ({ value }) => value);
      expect([a, b]).toEqual(indices.map((index) => strips[layer - 1][index].value));
      expect([product, m, u * r, t]).toEqual([
        factor * zetaR,
        (product * negatedInverse) % r,
        product + m * q,
        (zeta * factor) % q,
      ]);
      const written = indices.map((index) => ((inverse ? 2 : 1) * strips[layer][index].value) % q);
      expect(written).toEqual(
        inverse ? [(a + b) % q, mod(zeta * (b - a), q)] : [(a + t) % q, mod(a - t, q)],
      );
      expect(banks[0]).not.toBe(banks[1]);
    }
  });

  test("the memories hold what the strips show, at any cycle", async () => {
    const run = await runTransform(load, { size, lanes, f, inverse: false });
    for (const cycle of [cycles, 0, 9, cycles >> 1, cycles - 1]) {
      const banks = banksAt(run, cycle);
      const latest = f.map(
        (_, index) => run.strips.findLast((strip) => strip[index].ready <= cycle)[index],
      );
      expect(latest.map(({ bank, row }) => banks[bank].contents[row])).toEqual(
        latest.map((cell) => cell.value),
      );
    }
  });

  test("the product agrees with schoolbook", async () => {
    const run = await runProduct(load, { size, lanes, f, g: draw(size, 99) });
    expect(run.phases[3].results.map((probe) => probe.value)).toEqual(run.bySchoolbook);
  });
});

test("a cone holds exactly the inputs that can change its tip", async () => {
  const request = { size: "toy", lanes: 1, f: draw("toy", 1), inverse: false };
  const run = await runTransform(load, request);
  const cone = coneOf(run, run.strips[3][5])[0];
  for (const index of request.f.keys()) {
    const changed = await runTransform(load, {
      ...request,
      f: request.f.with(index, (request.f[index] + 1) % 17),
    });
    expect(outputOf(changed)[5] !== outputOf(run)[5]).toBe(cone.has(index));
  }
});

test.each([
  ["g_lane[0].u_butterfly.u_reduce.m_q", "rtl/arith/pq_montgomery.sv", "m_q <="],
  ["g_lane[0].u_butterfly.a_o", "rtl/ntt/pq_butterfly.sv", "a_o <="],
  ["g_lane[0].j", "rtl/ntt/pq_ntt.sv", "assign j ="],
  ["g_lane[0].u_butterfly.a_i", "rtl/ntt/pq_butterfly.sv", "input"],
])("%s is found in its source", async (signal, file, text) => {
  const { info } = await load("ntt-1");
  expect(findSourceLine(info, signal)).toMatchObject({ file, text: expect.stringContaining(text) });
});
