import fc from "fast-check";
import { expect, test } from "vitest";
import { nodePlatform } from "../../cli/platform/platform.ts";
import { modelLoader } from "../platform.ts";

const load = async (name) => (await modelLoader(nodePlatform)(name)).simulator;
const Q = 3329;

function through(model, inputs, cycles) {
  for (const [name, value] of Object.entries(inputs)) model.signal(name).set(value);
  model.run(cycles);
}

test("the arithmetic blocks compute in WASM", async () => {
  const [montgomery, barrett, butterfly] = await Promise.all(
    ["montgomery", "barrett", "butterfly"].map(load),
  );
  const residue = fc.nat(Q - 1);
  fc.assert(
    fc.property(residue, residue, residue, (a, b, zeta) => {
      through(montgomery, { t_i: a * b }, 3);
      expect((montgomery.signal("r_o").get() * 2 ** 16) % Q).toBe((a * b) % Q);
      through(barrett, { x_i: 2 * a * b }, 3);
      expect(barrett.signal("r_o").get()).toBe((2 * a * b) % Q);
      through(butterfly, { a_i: a, b_i: b, zeta_i: (zeta * 2 ** 16) % Q }, 6);
      expect(butterfly.signal("a_o").get()).toBe((a + zeta * b) % Q);
    }),
    { seed: 1 },
  );
});

test("a permutation takes 24 cycles, and a snapshot replays it exactly", async () => {
  const keccak = await load("keccak");
  through(keccak, { rst_i: 1 }, 1);
  through(keccak, { rst_i: 0, start_i: 1 }, 1);
  through(keccak, { start_i: 0 }, 9);
  const snapshot = keccak.snapshot();
  const midway = keccak.signal("state_q").getBig();
  expect(keccak.runUntil("done_o", 100)).toBe(14);
  // The first lane of the permuted zero state, as the Keccak team publishes it.
  expect(keccak.signal("data_o").getBig()).toBe(0xf1258f7940e1dde7n);
  const end = keccak.signal("state_q").getBig();

  keccak.restore(snapshot);
  expect([keccak.cycle, keccak.signal("state_q").getBig()]).toEqual([11, midway]);
  keccak.run(14);
  expect(keccak.signal("state_q").getBig()).toBe(end);
});

test("an input reaches an output without a clock edge", async () => {
  const sponge = await load("sponge");
  through(sponge, { start_i: 1 }, 1);
  expect(sponge.signal("in_ready_o").get()).toBe(0);
  sponge.signal("start_i").set(0);
  expect(sponge.signal("in_ready_o").get()).toBe(1);
});

test("signals are listed by their source names, and misuse is refused", async () => {
  const ntt = await load("ntt-2");
  expect(ntt.signals).toContainEqual(
    expect.objectContaining({ name: "u_memory.g_bank[3].u_bank.memory", width: 12, depth: 64 }),
  );
  expect(() => ntt.signal("nothing")).toThrow("no signal nothing");
  expect(() => ntt.signal("data_i").set(4096)).toThrow("does not fit the 12 bits");
  expect(() => ntt.signal("data_i").set(-1)).toThrow("does not fit");
  expect(() => ntt.signal("done_o").set(1)).toThrow("not an input");
  expect(() => ntt.signal("read_index").get(4)).toThrow("no element 4");
  expect(() => ntt.runUntil("done_o", 5)).toThrow("stayed low for 5 cycles");
});
