// How each part spends the cycles from start to done.
import { sumBy } from "es-toolkit";
import type { Listing } from "../../microcode/listing.ts";
import { titleOf } from "./program.ts";
import {
  PARTS,
  type PartName,
  type State,
  stateAt,
  type Timeline,
  turnsIn,
  workIn,
} from "./timeline.ts";

export interface Usage extends Record<State, number> {
  part: PartName;
}

export function utilisationOf({ lanes, busy }: Timeline): Usage[] {
  return PARTS.map((part) => {
    const usage = { part, idle: 0, waiting: 0, stalled: 0, working: 0 };
    for (let cycle = busy.start; cycle < busy.end; cycle++) usage[stateAt(lanes[part], cycle)]++;
    return usage;
  });
}

/** No order of the same instructions can finish before this part has done its work. */
export const busiestOf = (usages: readonly Usage[]): Usage =>
  usages.reduce((a, b) => (b.working > a.working ? b : a));

export interface Task {
  title: string;
  times: number;
  working: number;
}

/** A part's work by kind of instruction, the greatest first. */
export function tasksOf({ lanes, busy }: Timeline, listing: Listing, part: PartName): Task[] {
  const running = turnsIn(lanes[part], busy).filter(({ isRunning }) => isRunning);
  return [...Map.groupBy(running, (turn) => titleOf(listing, turn))]
    .map(([title, turns]) => ({
      title,
      times: turns.length,
      working: sumBy(turns, ({ start, end }) => workIn(lanes[part], start, end)),
    }))
    .sort((a, b) => b.working - a.working);
}
