import { createHash } from "node:crypto";
import { sumBy } from "es-toolkit";
import { afterAll, expect, test } from "vitest";
import { nodePlatform } from "../../../cli/platform/platform.ts";
import { modelLoader } from "../../../wasm/platform.ts";
import { Python } from "../../../wasm/python/python.ts";
import { loadAndReset } from "../../drivers/ports.ts";
import { divisorAt, wireCycles } from "../links.ts";
import { jobsIn } from "../profile.ts";
import { SerialHost, serialBackend } from "./driver.ts";
import { runDilithiumUart } from "./operations.ts";
import { DILITHIUM_UART } from "./paper.ts";
import { SIMULATED_BAUD, SIMULATED_DIVISOR } from "./published.ts";
import { splitOf } from "./split.ts";

const workshop = { python: new Python(nodePlatform), load: modelLoader(nodePlatform) };
afterAll(() => workshop.python.stop());

const hostAt = async (divisor, signal) =>
  new SerialHost((await loadAndReset(workshop.load, "dilithium-uart")).simulator, divisor, signal);
const shake256 = (message, outputLength) =>
  new Uint8Array(createHash("shake256", { outputLength }).update(message).digest());

test("level 5 runs bit by bit, and the formula gives every call and each total to the cycle", async () => {
  const run = await runDilithiumUart(workshop, "Dilithium5", Number(process.env.PQLAB_SEED ?? 203));
  expect(Object.values(run.checks)).toEqual(Array(4).fill(true));
  for (const operation of DILITHIUM_UART.operations) {
    const { calls, kernel, wire } = splitOf(DILITHIUM_UART, run, operation, {
      baud: SIMULATED_BAUD,
    });
    expect(calls.filter(({ name }) => name === "expand").map(({ bytes }) => bytes[1])).toEqual([
      3 + 3 * 14_336,
    ]);
    expect(calls.map((call) => wireCycles(call, SIMULATED_DIVISOR) + call.cycles)).toEqual(
      calls.map(({ cyclesWithLink }) => cyclesWithLink),
    );
    expect(Math.round(1e8 * (kernel + wire))).toBe(
      sumBy(calls, ({ cyclesWithLink }) => cyclesWithLink),
    );
  }
  const keyGen = Map.groupBy(jobsIn(run, "KeyGen"), ({ kernel }) => kernel);
  const units = ["vectors", "ntt", "multiply", "bounded"].map((kernel) =>
    sumBy(keyGen.get(kernel), (job) => job.units),
  );
  expect(units).toEqual([8, 7, 56, 15]);
});

test.each([9600, 115_200, 3e6, 11e6, 25e6])(
  "the formula is the simulation at %i baud",
  async (baud) => {
    const divisor = divisorAt(100, baud);
    const host = await hostAt(divisor);
    const message = Uint8Array.of(1, 2, 3);
    expect((await host.shake256(message, 135, 2)).result).toEqual(
      shake256(message, 137).slice(135),
    );
    const [call] = host.log;
    expect(call.bytes).toEqual([3 * 5 + 3 + 6, 3 + 2]);
    expect(call.cyclesWithLink).toBe(
      wireCycles({ ...call, serialTrips: 2 }, divisor) + call.cycles,
    );
  },
);

test("the buffers can be filled, and what is too large is refused", async () => {
  const host = await hostAt(4);
  const { sponge, expand_a, dsa_add_vectors } = serialBackend(host).kernels;
  for (const size of [4096, 0]) {
    const message = shake256("message", 4096).slice(0, size);
    expect((await sponge("SHAKE256", message, 0, 4096)).result).toEqual(shake256(message, 4096));
  }
  const top = Array(256).fill(8380416);
  expect((await dsa_add_vectors([top], [top])).result).toEqual([Array(256).fill(8380415)]);
  expect(() => sponge("SHAKE256", new Uint8Array(4097), 0, 1)).toThrow("up to 4096 bytes");
  expect(() => sponge("SHAKE128", new Uint8Array(), 0, 1)).toThrow("not SHAKE128");
  expect(() => expand_a(4, 4, new Uint8Array(32))).toThrow("8 × 7");
  expect(() => dsa_add_vectors(Array(9).fill(top), Array(9).fill(top))).toThrow("up to 8");
});

test("a long call can be stopped", async () => {
  const host = await hostAt(divisorAt(100, 9600), AbortSignal.timeout(50));
  await expect(host.expandA(8, 7, new Uint8Array(32))).rejects.toThrow("timeout");
});
