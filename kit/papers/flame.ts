// A flame graph: the calls of a profile, with equal stacks merged.

import { sumBy } from "es-toolkit";
import type { CallTree, Job } from "./profile.ts";

/** `start` and `seconds` place it along the whole. */
export interface Flame {
  /** The names from the root down to it. */
  path: string;
  name: string;
  isKernel: boolean;
  depth: number;
  start: number;
  seconds: number;
  calls: number;
}

type Item = CallTree | Job;

export function flamesOf(root: CallTree, secondsOf: (job: Job) => number): Flame[] {
  const weight = (item: Item): number =>
    "inside" in item ? sumBy(item.inside, weight) : secondsOf(item);
  function layOut(items: readonly Item[], above: string, depth: number, from: number): Flame[] {
    let start = from;
    const merged = Map.groupBy(items, (item) => ("inside" in item ? item.name : item.kernel));
    return [...merged].flatMap(([name, alike]) => {
      const path = `${above}/${name}`;
      const seconds = sumBy(alike, weight);
      const inside = alike.flatMap((item) => ("inside" in item ? item.inside : []));
      const isKernel = alike.every((item) => "kernel" in item);
      const own = { path, name, isKernel, depth, start, seconds, calls: alike.length };
      start += seconds;
      return [own, ...layOut(inside, path, depth + 1, own.start)];
    });
  }
  return layOut([root], "", 0, 0);
}
