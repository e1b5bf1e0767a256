// One hash on pq_sponge, as turns at the state between permutations.
import type { ModelInfo, ModelLoader } from "../../../wasm/platform.ts";
import { Recording } from "../../../wasm/recording.ts";
import { SpongeDriver } from "../../drivers/blocks/sponge.ts";
import { loadAndReset } from "../../drivers/ports.ts";
import type { HashFunction } from "../../model/kernels.ts";
import type { Probe } from "../probe.ts";
import type { State } from "./permutation.ts";

const STATE = "u_keccak.state_q";
const RECORDED = [
  "absorb",
  "addend",
  "lane_q",
  "last_lane",
  "phase_q",
  "in_ready_o",
  "out_valid_o",
  "out_data_o",
  "u_keccak.round_q",
  "permuted",
  STATE,
];

/** A word that was added to a lane, or read from one. */
export interface Transfer extends Probe<bigint> {
  lane: number;
  /** The closing 1 of the padding, which has a cycle of its own. */
  closesPadding: boolean;
}

export interface Turn {
  kind: "absorb" | "squeeze";
  /** From 0, among the turns of its kind. */
  number: number;
  start: number;
  transfers: Transfer[];
  /** The cycle in which the permutation after it starts, if one does. */
  permutes?: number;
}

export interface SpongeRun {
  hash: HashFunction;
  message: Uint8Array;
  output: Uint8Array;
  /** In bytes. */
  rate: number;
  turns: Turn[];
  cycles: number;
  recording: Recording;
  info: ModelInfo;
}

function readTurns(recording: Recording): Turn[] {
  const transfers = (when: string, signal: string): Transfer[] =>
    recording.cyclesWhen(when).map((cycle) => ({
      signal,
      cycle,
      value: BigInt(recording.level(signal, cycle)),
      lane: recording.number("lane_q", cycle),
      closesPadding: when === "absorb" && !recording.number("in_ready_o", cycle),
    }));
  const all = [...transfers("absorb", "addend"), ...transfers("out_ready_i", "out_data_o")];
  const starts = [0, ...recording.cyclesWhen("permuted")];
  const turns: Turn[] = [];
  for (const [at, start] of starts.entries()) {
    const own = all.filter(
      ({ cycle }) => cycle >= start && cycle < (starts[at + 1] ?? Number.POSITIVE_INFINITY),
    );
    const kind = own[0]?.signal === "addend" ? "absorb" : "squeeze";
    const number = turns.filter((turn) => turn.kind === kind).length;
    const permutes = at + 1 < starts.length ? (own.at(-1)?.cycle ?? start) + 1 : undefined;
    turns.push({ kind, number, start, transfers: own, permutes });
  }
  return turns;
}

export async function runSponge(
  load: ModelLoader,
  hash: HashFunction,
  message: Uint8Array,
  length: number,
): Promise<SpongeRun> {
  const { simulator, info } = await loadAndReset(load, "sponge");
  const recording = new Recording(simulator, RECORDED);
  const output = new SpongeDriver(recording.recorded).read(hash, message, 0, length);
  const { lastCycle: cycles } = recording.finish();
  const rate = 8 * (recording.number("last_lane", cycles) + 1);
  return { hash, message, output, rate, turns: readTurns(recording), cycles, recording, info };
}

export function stateAt({ recording }: SpongeRun, cycle: number): State {
  const state = BigInt(recording.level(STATE, cycle));
  return Array.from({ length: 25 }, (_, lane) => BigInt.asUintN(64, state >> BigInt(64 * lane)));
}

/** What a turn has put into, or taken from, each lane by a cycle. */
export function wordsOf({ transfers }: Turn, cycle: number): (bigint | undefined)[] {
  const words: (bigint | undefined)[] = [];
  const made = transfers.filter((transfer) => transfer.cycle <= cycle);
  for (const { lane, value, closesPadding } of made) {
    // The hardware skips the padding's zeros: adding them would change nothing.
    if (closesPadding) for (let skipped = 0; skipped < lane; skipped++) words[skipped] ??= 0n;
    words[lane] = (words[lane] ?? 0n) ^ value;
  }
  return words;
}
