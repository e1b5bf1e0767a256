// Puts combinational cells in an order in which each follows its inputs.
import {
  type Cell,
  cellsFeeding,
  driversOf,
  flag,
  input,
  isFlipFlop,
  type Net,
  type Netlist,
  NetlistRefusal,
  resized,
} from "./netlist.ts";

/** One bit of a latch. `held` is what `value` was when the design last settled. */
interface Hold {
  held: Net;
  value: Net;
  source?: string;
}

export interface Ordered {
  logic: Cell[];
  holds: Hold[];
  netCount: number;
}

const BITWISE = /^\$(buf|pos|not|and|or|xor|xnor)$/;
const CARRIES_UPWARD = /^\$(add|sub|mul|neg)$/;
const MULTIPLEXERS = /^\$(mux|pmux|bmux|bwmux)$/;

/** Tarjan's strongly connected components, inputs first. A stack of its own lets chains be long. */
export function components(cells: readonly Cell[]): { cells: Cell[]; isLoop: boolean }[] {
  const drivers = driversOf(cells);
  const found: { cells: Cell[]; isLoop: boolean }[] = [];
  const numbers = new Map<Cell, number>();
  const open: Cell[] = [];
  const visit = (cell: Cell) => {
    const number = numbers.size;
    numbers.set(cell, number);
    const feeders = cellsFeeding(cell, drivers);
    return { cell, number, lowest: number, feeders, next: 0, at: open.push(cell) - 1 };
  };
  for (const root of cells) {
    const path = numbers.has(root) ? [] : [visit(root)];
    for (let top = path.at(-1); top; top = path.at(-1)) {
      const feeder = top.feeders[top.next++];
      if (feeder) {
        const number = numbers.get(feeder);
        if (number === undefined) path.push(visit(feeder));
        else top.lowest = Math.min(top.lowest, number);
        continue;
      }
      path.pop();
      const parent = path.at(-1);
      if (parent) parent.lowest = Math.min(parent.lowest, top.lowest);
      if (top.lowest < top.number) continue;
      const members = open.splice(top.at);
      for (const member of members) numbers.set(member, Number.POSITIVE_INFINITY);
      found.push({ cells: members, isLoop: members.length > 1 || top.feeders.includes(top.cell) });
    }
  }
  return found;
}

/** One cell for each output bit, so that `c[4:1] = c[3:0] & a` no longer looks like a loop. */
function splitIntoBits(cell: Cell, newNet: () => Net): Cell[] {
  const { type, output } = cell;
  const mapInputs = (pick: (nets: Net[], port: string) => Net[]) =>
    Object.fromEntries(Object.entries(cell.inputs).map(([port, nets]) => [port, pick(nets, port)]));
  if (MULTIPLEXERS.test(type)) {
    return output.map((net, bit) => ({
      ...cell,
      output: [net],
      inputs: mapInputs((nets, port) =>
        port === "S" && type !== "$bwmux"
          ? nets
          : nets.filter((_, at) => at % output.length === bit),
      ),
    }));
  }
  const isBitwise = BITWISE.test(type);
  if (!isBitwise && !CARRIES_UPWARD.test(type)) return [cell];
  const signed = flag(cell, "A_SIGNED") && (!cell.inputs.B || flag(cell, "B_SIGNED"));
  const operands = mapInputs((nets) => resized(nets, output.length, signed));
  return output.map((net, bit) => {
    const low = isBitwise ? bit : 0;
    return {
      ...cell,
      output: [...Array.from({ length: bit - low }, newNet), net],
      inputs: mapInputs((_, port) => operands[port]?.slice(low, bit + 1) ?? []),
    };
  });
}

/** A variable that a block may leave unassigned comes back to itself through multiplexers alone. */
function cutLatches(bits: readonly Cell[], hold: (value: Net, source?: string) => Net): void {
  const drivers = new Map(bits.map((cell) => [cell.output[0], cell]));
  for (const variable of bits.filter(({ type }) => type === "$buf")) {
    const [value = 0] = variable.output;
    let held: Net | undefined;
    const reached = new Set(input(variable, "A"));
    for (const net of reached) {
      const cell = drivers.get(net);
      if (!cell || !MULTIPLEXERS.test(cell.type)) continue;
      for (const nets of [input(cell, "A"), input(cell, "B")]) {
        for (const [at, choice] of nets.entries()) {
          if (choice !== value) reached.add(choice);
          else {
            held ??= hold(value, cell.source);
            nets[at] = held;
          }
        }
      }
    }
  }
}

export function orderLogic(netlist: Netlist): Ordered {
  let { netCount } = netlist;
  const newNet = (): Net => netCount++;
  const holds: Hold[] = [];
  const hold = (value: Net, source?: string): Net => {
    const held = newNet();
    holds.push({ held, value, source });
    return held;
  };
  const asMultiplexer = (latch: Cell): Cell => {
    const D = input(latch, "D");
    const held = latch.output.map((net) => hold(net, latch.source));
    const [A, B] = flag(latch, "EN_POLARITY") ? [held, D] : [D, held];
    return { ...latch, type: "$mux", inputs: { A, B, S: input(latch, "EN") } };
  };
  let groups = components(
    netlist.cells
      .filter((cell) => cell.output.length && !isFlipFlop(cell))
      .map((cell) => (cell.type === "$dlatch" ? asMultiplexer(cell) : cell)),
  );
  if (groups.some(({ isLoop }) => isLoop)) {
    const untangled = groups.flatMap(({ cells, isLoop }) => {
      if (!isLoop) return cells;
      const bits = cells.flatMap((cell) => splitIntoBits(cell, newNet));
      cutLatches(bits, hold);
      return bits;
    });
    groups = components(untangled);
  }
  const loop = groups.find(({ isLoop }) => isLoop);
  if (loop) throw new NetlistRefusal("loop", "a combinational loop", loop.cells);
  return { logic: groups.flatMap(({ cells }) => cells), holds, netCount };
}
