// The slowest path from register to register, of a whole design or of one part of it. nextpnr
// reports only the whole's, and only after routing, so both are found here from its delays.
import type { Delays, Pin } from "./sdf.ts";

/** One cell of a path. Times are in picoseconds. */
export interface Hop {
  cell: string;
  /** The wire that leads to it. */
  routing: number;
  /** Through it, or from its clock, or its setup time. */
  logic: number;
}

export interface TimedPath {
  hops: Hop[];
  /** The shortest period that it allows: twice its delay, if it runs between opposite edges. */
  periodPs: number;
}

/** From its clock to its output. It stands in for whatever drives a part from outside. */
const FLIP_FLOP_PS = 525;
const EDGES = ["posedge", "negedge"] as const;

const isClock = ({ port }: Pin): boolean => /^(CLK[AB\d]?|WCK)$/.test(port);
const driverOf = (pin: Pin): Pin | undefined => pin.arcs[0]?.from;

/**
 * How many different signals clock the design's registers. A RAM's unused port has a constant, or
 * nothing. A flip-flop with nothing is on the clock of a module that is routed with no pins.
 */
export function clockCount({ pins }: Delays): number {
  const used = pins.filter((pin) => isClock(pin) && (driverOf(pin) || pin.port === "CLK"));
  return new Set(used.map(driverOf).filter((driver) => !driver?.cell.startsWith("$PACKER_"))).size;
}

/** Each pin after all that it follows. A pin on a loop is left out, as is all that follows it. */
function inOrder(pins: readonly Pin[]): Pin[] {
  const waiting = new Map(pins.map((pin) => [pin, isClock(pin) ? 0 : pin.arcs.length]));
  const readers = new Map<Pin, Pin[]>(pins.map((pin) => [pin, []]));
  for (const pin of pins)
    if (!isClock(pin)) for (const { from } of pin.arcs) readers.get(from)?.push(pin);
  const ordered = pins.filter((pin) => !waiting.get(pin));
  for (const pin of ordered) {
    for (const reader of readers.get(pin) ?? []) {
      const left = (waiting.get(reader) ?? 0) - 1;
      waiting.set(reader, left);
      if (!left) ordered.push(reader);
    }
  }
  return ordered;
}

export const hasLoop = ({ pins }: Delays): boolean => inOrder(pins).length < pins.length;

interface Arrival {
  pin: Pin;
  ps: number;
  before?: Arrival;
}

function hopsTo(end: Arrival, setupPs: number): Hop[] {
  const arrivals: Arrival[] = [];
  for (let at: Arrival | undefined = end; at; at = at.before) arrivals.unshift(at);
  const hops: Hop[] = [];
  for (const { pin, ps, before } of arrivals) {
    const last = hops.at(-1);
    const delay = ps - (before?.ps ?? 0);
    if (!last) hops.push({ cell: pin.cell, routing: 0, logic: delay });
    else if (last.cell === pin.cell && !pin.setup) last.logic += delay;
    else hops.push({ cell: pin.cell, routing: delay, logic: 0 });
  }
  const last = hops.at(-1);
  if (last) last.logic += setupPs;
  return hops;
}

/**
 * With `isInside`, only that part's paths count, as if a flip-flop stood at the far end of each wire
 * into or out of it. The clock reaches every register at once, as on nextpnr's global network.
 */
export function slowestPath(
  { pins }: Delays,
  isInside: (cell: string) => boolean = () => true,
): TimedPath | undefined {
  const ordered = inOrder(pins);
  let slowest: { end: Arrival; setupPs: number; periodPs: number } | undefined;
  for (const launch of EDGES) {
    const arrivals = new Map<Pin, Arrival>();
    for (const pin of ordered) {
      if (isClock(pin)) {
        if ((pin.edge ?? "posedge") === launch) arrivals.set(pin, { pin, ps: 0 });
        continue;
      }
      const isOwn = isInside(pin.cell);
      let latest: Arrival | undefined;
      let leaving: Arrival | undefined;
      for (const { from, ps } of pin.arcs) {
        const reached = arrivals.get(from);
        if (!reached) continue;
        const isFromOwn = isInside(from.cell);
        const before = isFromOwn ? reached : { pin: from, ps: FLIP_FLOP_PS };
        if (!latest || before.ps + ps > latest.ps) latest = { pin, ps: before.ps + ps, before };
        if (isFromOwn && !isOwn) leaving = latest;
      }
      if (!latest) continue;
      arrivals.set(pin, latest);
      if (!leaving && !(isOwn && pin.setup)) continue;
      const setupPs = isOwn ? (pin.setup?.ps ?? 0) : 0;
      const capture = pin.setup?.clock.edge ?? "posedge";
      const periodPs = (latest.ps + setupPs) * (capture === launch ? 1 : 2);
      if (periodPs > (slowest?.periodPs ?? 0)) slowest = { end: latest, setupPs, periodPs };
    }
  }
  return slowest && { hops: hopsTo(slowest.end, slowest.setupPs), periodPs: slowest.periodPs };
}

/** The cells that came from one instance. Those that nextpnr adds to a carry chain go with it. */
export function cellsOf({ pins, types }: Delays, instance: string): Set<string> {
  const own = new Set(types.keys().filter((cell) => cell.includes(`${instance}.`)));
  const links = pins.flatMap((pin) => {
    const driver = pin.port === "FCI" && driverOf(pin);
    return driver ? [[pin.cell, driver.cell]] : [];
  });
  for (let size = 0; size < own.size; ) {
    size = own.size;
    for (const link of links)
      if (link.some((cell) => own.has(cell))) for (const cell of link) own.add(cell);
  }
  return own;
}
