// What each unit of the core does in each cycle, read from a recording of its signals.
import { range } from "es-toolkit";
import { lastAtOrBefore, type Recording } from "../../../wasm/recording.ts";
import { UNITS } from "../../microcode/listing.ts";

/** In the order that data flows through them. The sponge takes no instructions of its own. */
export const PARTS = ["Hash", "Sponge", "Decode", "Arithmetic", "Encode", "Move"] as const;
export type PartName = (typeof PARTS)[number];

/** Stalled: it has begun an instruction, but does no work. Waiting: it may not begin one yet. */
export const STATES = ["idle", "waiting", "stalled", "working"] as const;
export type State = (typeof STATES)[number];

const station = (unit: number, leaf: string): string => `g_unit[${unit}].u_station.${leaf}`;

export const SIGNALS = {
  works: "works",
  busy: "busy_o",
  flush: "flush",
  attempt: "u_sequencer.attempts_q",
  round: "u_sponge.round_q",
  step: "u_arithmetic.u_walk.step_o",
} as const;

export const ROUNDS = 24;

export const RECORDED = [
  ...Object.values(SIGNALS),
  ...UNITS.flatMap((_, unit) => [station(unit, "shown_address"), station(unit, "is_running")]),
];

/** From `start` up to, but not including, `end`. */
export interface Span {
  start: number;
  end: number;
}

/** An instruction that runs or waits. The sponge's are its permutations, and have no address. */
export interface Turn extends Span {
  part: PartName;
  address?: number;
  isRunning: boolean;
  /** The sponge starts on a next block before it knows that a sampler has enough. */
  isCutShort?: boolean;
}

export interface Lane {
  part: PartName;
  turns: Turn[];
  starts: number[];
  /** By cycle: how many cycles of work came before it. */
  worked: Uint32Array;
}

export interface Attempt extends Span {
  /** The address of the check that threw it away. */
  rejectedBy?: number;
}

export interface Timeline {
  /** With loading and unloading. */
  length: number;
  /** From start to done. */
  busy: Span;
  lanes: Record<PartName, Lane>;
  /** Only signing has more than one. */
  attempts: Attempt[];
}

/** The stretches in which none of these signals changes. */
function steadySpans(recording: Recording, signals: readonly string[]): Span[] {
  const changes = new Set(signals.flatMap((name) => recording.track(name).cycles));
  const starts = [...changes].filter((at) => at < recording.lastCycle).sort((a, b) => a - b);
  return starts.map((start, at) => ({ start, end: starts[at + 1] ?? recording.lastCycle }));
}

function workedBy(recording: Recording, bit: number): Uint32Array {
  const { cycles, values } = recording.track(SIGNALS.works);
  const worked = new Uint32Array(recording.lastCycle + 1);
  let at = 0;
  let sum = 0;
  for (let cycle = 0; cycle < recording.lastCycle; cycle++) {
    if (cycles[at + 1] === cycle) at++;
    sum += (Number(values[at]) >> bit) & 1;
    worked[cycle + 1] = sum;
  }
  return worked;
}

function instructionsOf(recording: Recording, part: PartName, unit: number): Turn[] {
  const shown = station(unit, "shown_address");
  const running = station(unit, "is_running");
  return steadySpans(recording, [shown, running]).flatMap((span) => {
    const address = recording.number(shown, span.start);
    const isRunning = recording.number(running, span.start) === 1;
    return address ? [{ ...span, part, address, isRunning }] : [];
  });
}

function permutationsOf(recording: Recording, worked: Uint32Array): Turn[] {
  const turns: Turn[] = [];
  for (let cycle = 0; cycle < recording.lastCycle; cycle++) {
    if (worked[cycle + 1] === worked[cycle]) continue;
    const latest = turns.at(-1);
    if (latest && recording.number(SIGNALS.round, cycle) > 0) latest.end = cycle + 1;
    else turns.push({ part: "Sponge", start: cycle, end: cycle + 1, isRunning: true });
  }
  return turns.map((turn) => ({
    ...turn,
    isCutShort: recording.number(SIGNALS.round, turn.end - 1) < ROUNDS - 1,
  }));
}

function laneOf(recording: Recording, part: PartName): Lane {
  const bit = part === "Sponge" ? UNITS.length : UNITS.indexOf(part);
  const worked = workedBy(recording, bit);
  const turns =
    part === "Sponge" ? permutationsOf(recording, worked) : instructionsOf(recording, part, bit);
  return { part, turns, worked, starts: turns.map(({ start }) => start) };
}

export function timelineOf(recording: Recording): Timeline {
  const lanes = Object.fromEntries(
    PARTS.map((part) => [part, laneOf(recording, part)]),
  ) as Timeline["lanes"];
  const busy = steadySpans(recording, [SIGNALS.busy]).find(({ start }) =>
    recording.number(SIGNALS.busy, start),
  ) ?? { start: 0, end: 0 };
  const flushes = recording.cyclesWhen(SIGNALS.flush).filter((cycle) => cycle > busy.start);
  const attempts = [busy.start, ...flushes].map((start, at): Attempt => {
    const end = flushes[at];
    if (end === undefined) return { start, end: busy.end };
    // The flush follows the failed check's last cycle.
    const check = lanes.Encode.turns.findLast((turn) => turn.isRunning && turn.start < end);
    return { start, end, rejectedBy: check?.address };
  });
  return { length: recording.lastCycle, busy, lanes, attempts };
}

export const workIn = ({ worked }: Lane, start: number, end: number): number =>
  (worked[Math.min(end, worked.length - 1)] ?? 0) - (worked[start] ?? 0);

export function turnAt({ turns, starts }: Lane, cycle: number): Turn | undefined {
  const turn = turns[lastAtOrBefore(starts, cycle)];
  return turn && cycle < turn.end ? turn : undefined;
}

export const turnsIn = ({ turns, starts }: Lane, { start, end }: Span): Turn[] =>
  turns
    .slice(Math.max(0, lastAtOrBefore(starts, start)), lastAtOrBefore(starts, end - 1) + 1)
    .filter((turn) => turn.end > start);

export function stateAt(lane: Lane, cycle: number): State {
  if (cycle < lane.worked.length && workIn(lane, cycle, cycle + 1)) return "working";
  const turn = turnAt(lane, cycle);
  if (!turn) return "idle";
  return turn.isRunning ? "stalled" : "waiting";
}

/** The unbroken stretches of work within a span. */
export function workSpans(lane: Lane, { start, end }: Span): Span[] {
  const spans: Span[] = [];
  for (let cycle = start; cycle < end; cycle++) {
    if (!workIn(lane, cycle, cycle + 1)) continue;
    const latest = spans.at(-1);
    if (latest?.end === cycle) latest.end++;
    else spans.push({ start: cycle, end: cycle + 1 });
  }
  return spans;
}

/** The cycles in which some part's state or instruction differs between two runs. */
export function differences(one: Timeline, other: Timeline): number[] {
  const isSame = (part: PartName, cycle: number): boolean =>
    stateAt(one.lanes[part], cycle) === stateAt(other.lanes[part], cycle) &&
    turnAt(one.lanes[part], cycle)?.address === turnAt(other.lanes[part], cycle)?.address;
  return range(Math.max(one.length, other.length)).filter(
    (cycle) => !PARTS.every((part) => isSame(part, cycle)),
  );
}
