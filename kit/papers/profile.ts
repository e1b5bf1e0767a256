// A trace, reduced to what the cost of each call depends on. It holds no keys and no coefficients.

import { sumBy } from "es-toolkit";
import { type Answer, type Backend, type Kernels, rateOf } from "../model/kernels.ts";
import type { Call, Step } from "../model/trace.ts";

/** To the logic, and back. */
type OutAndBack = readonly [out: number, back: number];

export interface Offload {
  /** Simulated cycles of the block. */
  cycles: number;
  /** On a 32-bit bus, and on a serial line. */
  words: OutAndBack;
  bytes: OutAndBack;
  /** How often the host waits for an answer on a serial line. */
  serialTrips: number;
  /** The whole call, where its link was simulated too. */
  cyclesWithLink?: number;
}

export interface Job {
  kernel: string;
  /** Of the kernel's unit of work. */
  units: number;
  /** What it takes to have hardware do it, if any can. */
  offload?: Offload;
}

export interface CallTree {
  name: string;
  inside: (CallTree | Job)[];
}

export function jobsOf({ inside }: CallTree): Job[] {
  return inside.flatMap((item) => ("inside" in item ? jobsOf(item) : [item]));
}

export const jobsIn = (
  { profiles }: { profiles: Record<string, CallTree> },
  ...operations: string[]
): Job[] => operations.flatMap((name) => jobsOf(profiles[name] ?? { name, inside: [] }));

/** How many steps of this name lie directly under the root. */
export const branchesNamed = (tree: CallTree | undefined, name: string): number =>
  tree?.inside.filter((item) => "inside" in item && item.name === name).length ?? 0;

/** `jobsFor` is asked about each call, in the order in which they were made. */
async function profileOf(
  { algorithm, events }: Step,
  jobsFor: (call: Call) => Promise<Job[]>,
): Promise<CallTree> {
  const inside: CallTree["inside"] = [];
  for (const event of events) {
    if (event.type === "step") inside.push(await profileOf(event, jobsFor));
    else if (event.type === "call") inside.push(...(await jobsFor(event)));
    else if (event.type === "work") inside.push({ kernel: event.name, units: event.amount });
  }
  return { name: algorithm, inside };
}

/** Each operation's profile, from traces that were made in this order. */
export async function profilesOf(
  set: string,
  traces: Record<string, Step>,
  jobsFor: (call: Call) => Promise<Job[]>,
): Promise<Record<string, CallTree>> {
  const profiles: Record<string, CallTree> = {};
  for (const [name, trace] of Object.entries(traces)) {
    // The outermost step has the standard's name for the operation, which is not round 3's.
    const { inside } = await profileOf(trace, jobsFor);
    const opened = inside.flatMap((item) => ("inside" in item ? item.inside : [item]));
    profiles[name] = { name: `${set} ${name}`, inside: opened };
  }
  return profiles;
}

/** The bytes and coefficients in a call's arguments or result. A lone number is a setting. */
export function amountIn(data: unknown): { bytes: number; coefficients: number } {
  if (data instanceof Uint8Array) return { bytes: data.length, coefficients: 0 };
  if (!Array.isArray(data)) return { bytes: 0, coefficients: 0 };
  if (data.every((item) => typeof item === "number"))
    return { bytes: 0, coefficients: data.length };
  const parts = data.map(amountIn);
  return {
    bytes: sumBy(parts, ({ bytes }) => bytes),
    coefficients: sumBy(parts, ({ coefficients }) => coefficients),
  };
}

/** Makes a call again on a block, for its cycles. */
export async function replayedCycles(
  { kernels }: Backend,
  { kernel, arguments: args }: Pick<Call, "kernel"> & { arguments: readonly unknown[] },
): Promise<number> {
  const compute = kernels[kernel] as ((...args: unknown[]) => Promise<Answer<unknown>>) | undefined;
  if (!compute) throw new Error(`no block computes ${kernel}`);
  return (await compute(...args)).cycles ?? 0;
}

export function busOffload(cycles: number, [out, back]: OutAndBack): Offload {
  return { cycles, words: [out, back], bytes: [4 * out, 4 * back], serialTrips: 1 };
}

/** A call of Kyber's on its teaching block, with two coefficients to a word and one word to start. */
export async function replayedJob(
  blocks: Backend,
  call: Pick<Call, "kernel"> & { arguments: readonly unknown[]; result?: unknown },
  id: string,
): Promise<Job> {
  const given = amountIn(call.arguments);
  const made = amountIn(call.result);
  const words = ({ bytes, coefficients }: typeof given): number =>
    Math.ceil(bytes / 4 + coefficients / 2);
  return {
    kernel: id,
    units: made.coefficients / 256,
    offload: busOffload(await replayedCycles(blocks, call), [1 + words(given), words(made)]),
  };
}

/** Software keeps its sponge open, so it absorbs only once, and squeezes each block only once. */
export function permutationsOf(
  ...[hash, message, start, length]: Parameters<Kernels["sponge"]>
): number {
  const rate = rateOf(hash);
  const absorbing = start ? 0 : Math.floor(message.length / rate);
  return absorbing + Math.ceil((start + length) / rate) - Math.ceil(start / rate);
}
