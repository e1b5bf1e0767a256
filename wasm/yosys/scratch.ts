// Variables that only serve within a block: a shared `integer i`, or a function's own. Synthesis
// drops them. Left in, they would look like latches, or like wires with two drivers.
import { cellsFeeding, driversOf, type Netlist, type Wire } from "../netlist/netlist.ts";

/** The wires on whose lasting value no output, memory or print depends. */
export function unreadWires({ cells, wires }: Netlist): Set<Wire> {
  const drivers = driversOf(cells);
  const outputs = wires
    .filter(({ direction }) => direction === "output")
    .flatMap(({ nets }) => nets);
  const needed = new Set([
    ...cells.filter(({ output }) => !output.length),
    ...outputs.flatMap((net) => drivers[net] ?? []),
  ]);
  for (const cell of needed) for (const feeder of cellsFeeding(cell, drivers)) needed.add(feeder);
  const isUnread = ({ nets, direction }: Wire): boolean =>
    !direction && nets.every((net) => !drivers[net] || !needed.has(drivers[net]));
  return new Set(wires.filter(isUnread));
}

export function withoutScratch(netlist: Netlist, isScratch: (path: string) => boolean): Netlist {
  const candidates = netlist.wires.filter(({ name }) => isScratch(name));
  if (!candidates.length) return netlist;
  const unread = unreadWires(netlist).intersection(new Set(candidates));
  const dropped = new Set([...unread].flatMap(({ nets }) => nets));
  return {
    ...netlist,
    cells: netlist.cells.filter(({ output }) => !output.some((net) => dropped.has(net))),
    wires: netlist.wires.filter((wire) => !unread.has(wire)),
  };
}
