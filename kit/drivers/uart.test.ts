import { expect, test } from "vitest";
import { nodePlatform } from "../../cli/platform/platform.ts";
import { modelLoader } from "../../wasm/platform.ts";
import { toVcd } from "../../wasm/vcd.ts";
import { outputOf, runTransform } from "../traces/ntt/transform.ts";
import {
  hasSlipped,
  isIntact,
  mismatchedDivisor,
  packPolynomial,
  runFrames,
  runRoundTrip,
} from "../traces/uart/wire.ts";
import { breakEvenBaud, CLOCK_HZ, costOf, divisorFor, JOBS, parseBaud } from "./uart.ts";

const load = modelLoader(nodePlatform);
const f = Array.from({ length: 256 }, (_, at) => (at * at * 31) % 3329);

test.each([12_500_000, 11_111_111, 3_000_000, 921_600, 115_200])(
  "the formula is the simulation at %i baud",
  async (baud) => {
    const divisor = divisorFor(baud);
    const run = await runRoundTrip(load, f, divisor);
    const transformed = outputOf(
      await runTransform(load, { size: "real", lanes: 1, f, inverse: false }),
    );
    expect(run.received.map(({ byte }) => byte.value)).toEqual([...packPolynomial(transformed)]);
    expect(run.compute.end - run.compute.start).toBe(JOBS.polynomial.cycles);

    // Each receiver has its last byte half a bit early, and handing on takes 13 cycles at any rate.
    const predicted = CLOCK_HZ * costOf(JOBS.polynomial, { baud, usbSeconds: 0, batch: 1 }).total;
    expect(run.cycles).toBe(Math.round(predicted) - 2 * Math.ceil(divisor / 2) + 13);

    const changes = run.recording.tracks.reduce((sum, track) => sum + track.cycles.length, 0);
    expect(changes).toBeLessThan(15_000);
    expect(toVcd(run.recording, "top").length).toBeLessThan(2_000_000);
  },
);

test("a long recording replays any cycle", async () => {
  const { recording, cycles } = await runRoundTrip(load, f, 33);
  for (const cycle of [cycles - 1, 77, 150_001, 4321]) {
    const state = recording.stateAt(cycle);
    for (const name of ["to_board", "to_host", "u_board.index_q"])
      expect(state.signal(name).get()).toBe(recording.number(name, cycle));
  }
});

test.each([
  [-7, false],
  [-4.5, true],
  [0, true],
  [5, true],
  [6, false],
])("with a clock %d%% off, bytes arrive whole: %s", async (percent, whole) => {
  const run = await runFrames(
    load,
    Uint8Array.of(0x55, 0x4b, 0x00),
    868,
    mismatchedDivisor(868, percent),
  );
  expect(run.sent.every((_, at) => isIntact(run, at))).toBe(whole);
  expect(run.samples.some((sample) => hasSlipped(run, sample))).toBe(!whole);
});

test("a batch shares the USB wait, and at break-even the board ties with software", () => {
  const job = JOBS.ciphertext;
  const link = { baud: 1e6, usbSeconds: 0.016, batch: 8 };
  expect(costOf(job, link).total).toBeCloseTo(2336e-5 + 7925e-8 + 0.002, 12);
  const software = costOf(job, link).total;
  expect(breakEvenBaud(job, link, software)).toBeCloseTo(1e6, 3);
  expect(breakEvenBaud(job, link, 0.002)).toBeUndefined();
});

test.each([
  ["115200", 115_200],
  [" 115,200 ", 115_200],
  ["9.6k", 9600],
  ["3 MBaud", 3e6],
  ["1 000 000", 1e6],
])("the rate %j is read", (text, baud) => {
  expect(parseBaud(text)).toBe(baud);
});

test.each(["0", "", "fast", "-9600", "1e99", "99M", "9,6k"])("the rate %j is refused", (text) => {
  expect(() => parseBaud(text)).toThrow(/baud rate/);
});
