// One permutation on pq_keccak_f1600. The five steps of a round share a cycle, and are read from
// their named wires. A stop is the input (0), or one step of one round (1 to 120).
import type { ModelInfo, ModelLoader } from "../../../wasm/platform.ts";
import { Recording } from "../../../wasm/recording.ts";
import { drive, loadAndReset, pulse } from "../../drivers/ports.ts";
import type { Probe } from "../probe.ts";

export const STEPS = ["theta", "rho", "pi", "chi", "iota"] as const;
export type StepName = (typeof STEPS)[number];
export const ROUNDS = 24;
export const LAST_STOP = ROUNDS * STEPS.length;

export type State = readonly bigint[];

export interface PermutationRun {
  /** By stop. */
  states: State[];
  recording: Recording;
  info: ModelInfo;
}

/** Round r is worked out during cycle r. */
export function placeOf(stop: number): { round: number; step?: StepName } {
  return {
    round: Math.max(0, Math.floor((stop - 1) / STEPS.length)),
    step: STEPS[(stop - 1) % STEPS.length],
  };
}

/** A student's round may have no wire for a step. */
export function showsStop(recording: Recording, stop: number): boolean {
  return recording.has(`u_round.${placeOf(stop).step ?? "lanes"}[0]`);
}

/** For a step that has no wire, the round's input. */
export function laneProbe(recording: Recording, stop: number, lane: number): Probe<bigint> {
  const { round, step = "lanes" } = placeOf(stop);
  const signal = `u_round.${showsStop(recording, stop) ? step : "lanes"}[${lane}]`;
  return { signal, cycle: round, value: BigInt(recording.level(signal, round)) };
}

export async function runPermutation(load: ModelLoader, input: State): Promise<PermutationRun> {
  const { simulator, info } = await loadAndReset(load, "keccak");
  for (const [lane, data] of input.entries()) {
    drive(simulator, { lane_i: lane, data_i: data });
    pulse(simulator, "absorb_i");
  }
  drive(simulator, { lane_i: 0, data_i: 0 });
  const recording = Recording.of(simulator, (keccak) => {
    pulse(keccak, "start_i");
    keccak.runUntil("done_o", 2 * ROUNDS);
  });
  const states = Array.from({ length: LAST_STOP + 1 }, (_, stop) =>
    input.map((_, lane) => laneProbe(recording, stop, lane).value),
  );
  return { states, recording, info };
}
