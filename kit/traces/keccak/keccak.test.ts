import { createHash } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { bytesOf } from "../../../base/little-endian.ts";
import { nodePlatform } from "../../../cli/platform/platform.ts";
import { modelLoader } from "../../../wasm/platform.ts";
import { bitOf, difference, flip, follow, origin, weight } from "./bits.ts";
import { LAST_STOP, placeOf, runPermutation } from "./permutation.ts";
import { runSponge, stateAt, wordsOf } from "./sponge.ts";

const load = modelLoader(nodePlatform);
const bits = fc.record({ lane: fc.nat(24), z: fc.nat(63) });

test("the stops end in the digest, and a followed bit is where the wires take it", async () => {
  const sponge = await runSponge(load, "SHA3-256", Uint8Array.of(1, 2, 3), 32);
  const { states } = await runPermutation(load, stateAt(sponge, sponge.turns[0].permutes));
  expect(states[LAST_STOP].slice(0, 4).flatMap(bytesOf)).toEqual([
    ...createHash("sha3-256").update(sponge.message).digest(),
  ]);
  const moves = states
    .map((_, stop) => stop)
    .filter((stop) => ["rho", "pi"].includes(placeOf(stop).step));
  fc.assert(
    fc.property(bits, fc.constantFrom(...moves), (start, stop) => {
      expect(bitOf(states[stop], follow(start, stop))).toBe(
        bitOf(states[stop - 1], follow(start, stop - 1)),
      );
      expect(origin(follow(start, stop), stop)).toEqual(start);
    }),
    { seed: 6, numRuns: 300 },
  );
});

test("one flipped bit is eleven after θ, and about half of all after three rounds", async () => {
  const input = Array.from({ length: 25 }, (_, lane) =>
    BigInt.asUintN(64, 0x9e3779b97f4a7c15n * BigInt(lane + 1)),
  );
  const plain = await runPermutation(load, input);
  for (const bit of fc.sample(bits, { seed: 7, numRuns: 8 })) {
    const { states } = await runPermutation(load, flip(input, bit));
    const counts = states.map((state, stop) => weight(difference(state, plain.states[stop])));
    expect(counts.slice(0, 4)).toEqual([1, 11, 11, 11]);
    expect(Math.abs(counts[15] - 800)).toBeLessThan(100);
  }
});

test.each([
  [0, [0x06, ...Array(134).fill(0), 0x80]],
  [134, [0x06, 0x80]],
  [135, [0x86]],
  [136, [0x06, ...Array(134).fill(0), 0x80]],
  [137, [0x06, ...Array(133).fill(0), 0x80]],
])("the blocks shown for %i bytes are the message and its padding", async (size, padding) => {
  const message = new Uint8Array(size).fill(0xa5);
  const { turns, cycles } = await runSponge(load, "SHA3-256", message, 32);
  const absorbed = turns
    .filter(({ kind }) => kind === "absorb")
    .flatMap((turn) => wordsOf(turn, cycles).flatMap(bytesOf));
  expect(absorbed).toEqual([...message, ...padding]);
});

test.each([
  [168, 1],
  [169, 2],
  [336, 2],
])("%i bytes of SHAKE128 take %i squeezes", async (length, squeezes) => {
  const { turns, output } = await runSponge(load, "SHAKE128", new Uint8Array(), length);
  expect(turns.map(({ kind }) => kind)).toEqual(["absorb", ...Array(squeezes).fill("squeeze")]);
  expect([...output]).toEqual([...createHash("shake128", { outputLength: length }).digest()]);
});
