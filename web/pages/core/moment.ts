// A run with its cursor, as every picture of the core takes it.
import type { Listing } from "../../../kit/microcode/listing.ts";
import type { CoreRun } from "../../../kit/traces/core/operation.ts";
import { type Executed, instructionOf, titleOf } from "../../../kit/traces/core/program.ts";
import {
  type PartName,
  ROUNDS,
  SIGNALS,
  stateAt,
  turnAt,
} from "../../../kit/traces/core/timeline.ts";

export interface Moment {
  run: CoreRun;
  listing: Listing;
  executed: readonly Executed[];
  cycle: number;
  /** The part that the microcode and the lens follow. */
  followed: PartName;
  goTo(cycle: number, part?: PartName): void;
}

/** The class that gives a part its colour. */
export const toneOf = (part: PartName): string => `part-${part.toLowerCase()}`;

export function doingOf({ run, listing, cycle }: Moment, part: PartName) {
  const lane = run.timeline.lanes[part];
  const turn = turnAt(lane, cycle);
  const instruction = instructionOf(listing, turn);
  const state = stateAt(lane, cycle);
  const awaited = instruction?.after?.[0];
  const counters: Partial<Record<PartName, string>> = {
    Sponge: `round ${run.recording.number(SIGNALS.round, cycle) + 1} of ${ROUNDS}`,
    Arithmetic: `step ${run.recording.number(SIGNALS.step, cycle)}`,
  };
  return {
    part,
    turn,
    instruction,
    state,
    title: turn && titleOf(listing, turn),
    status: state === "waiting" && awaited ? `waiting for ${awaited}` : state,
    counter: state === "working" ? counters[part] : undefined,
  };
}

export type Doing = ReturnType<typeof doingOf>;
