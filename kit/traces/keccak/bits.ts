// Where bits are in Keccak's state, and where ρ and π take them (FIPS 202, section 3.2).
import { placeOf, type State } from "./permutation.ts";

/** Lane (x, y) has the number x + 5y. */
export interface Bit {
  lane: number;
  z: number;
}

export const laneAt = (x: number, y: number): number => ((x + 5) % 5) + 5 * y;
export const xOf = (lane: number): number => lane % 5;
export const yOf = (lane: number): number => Math.floor(lane / 5);

export const bitOf = (state: State, { lane, z }: Bit): number =>
  Number(((state[lane] ?? 0n) >> BigInt(z)) & 1n);
export const difference = (a: State, b: State): State => a.map((lane, at) => lane ^ (b[at] ?? 0n));
export const flip = (state: State, { lane, z }: Bit): State =>
  state.with(lane, (state[lane] ?? 0n) ^ (1n << BigInt(z)));
export const weight = (state: State): number =>
  state
    .map((lane) => lane.toString(2))
    .join("")
    .replaceAll("0", "").length;

export const afterPi = (lane: number): number =>
  laneAt(yOf(lane), (2 * xOf(lane) + 3 * yOf(lane)) % 5);

/** FIPS 202's Algorithm 2, whose walk from lane to lane is π's. */
function rhoOffsets(): number[] {
  const offsets = Array<number>(25).fill(0);
  let lane = laneAt(1, 0);
  for (let t = 0; t < 24; t++) {
    offsets[lane] = (((t + 1) * (t + 2)) / 2) % 64;
    lane = afterPi(lane);
  }
  return offsets;
}

export const RHO_OFFSETS: readonly number[] = rhoOffsets();

/** Where an input bit has been carried to by a stop. */
export function follow(start: Bit, stop: number): Bit {
  let { lane, z } = start;
  for (let at = 1; at <= stop; at++) {
    const { step } = placeOf(at);
    if (step === "rho") z = (z + (RHO_OFFSETS[lane] ?? 0)) % 64;
    if (step === "pi") lane = afterPi(lane);
  }
  return { lane, z };
}

/** The input bit that is at `bit` by a stop. */
export function origin(bit: Bit, stop: number): Bit {
  const lane = RHO_OFFSETS.findIndex(
    (_, start) => follow({ lane: start, z: 0 }, stop).lane === bit.lane,
  );
  return { lane, z: (bit.z - follow({ lane, z: 0 }, stop).z + 64) % 64 };
}
