// A flat, word-level netlist, read from Yosys's JSON. Nets are single bits, numbered from 2.

/** The constants 0 and 1 stand for themselves. */
export type Net = number;
/** An x or z in the source. It is simulated as 0. */
export const UNKNOWN: Net = -1;

export interface Cell {
  type: string;
  parameters: Record<string, string>;
  inputs: Record<string, Net[]>;
  output: Net[];
  /** As Yosys gives it: `file:line.column-line.column`. */
  source?: string;
}

export interface Wire {
  name: string;
  nets: Net[];
  direction?: "input" | "output" | "inout";
  /** The declared first value, lowest bit first. */
  initial?: Net[];
}

export interface Memory {
  name: string;
  width: number;
  size: number;
  firstAddress: number;
  /** Yosys made it from a `case`, so it has no name in the source. */
  isHidden: boolean;
}

export interface Netlist {
  cells: Cell[];
  wires: Wire[];
  memories: Memory[];
  /** One more than the highest net. */
  netCount: number;
}

/** A design that cannot be simulated. It is placed by a cell's source, or else by a net. */
export class NetlistRefusal extends Error {
  readonly kind: "loop" | "unsupported" | "size";
  readonly cells: readonly Cell[];

  constructor(kind: NetlistRefusal["kind"], message: string, cells: readonly Cell[] = []) {
    super(message);
    this.kind = kind;
    this.cells = cells;
  }
}

type Bits = (number | string)[];
type Attributes = Record<string, string | undefined>;

export interface YosysModule {
  ports: Record<string, { direction: Wire["direction"] }>;
  cells: Record<
    string,
    {
      type: string;
      parameters: Record<string, string>;
      attributes: Attributes;
      connections: Record<string, Bits>;
    }
  >;
  memories?: Record<
    string,
    { hide_name: number; width: number; size: number; start_offset: number }
  >;
  netnames: Record<string, { hide_name: number; bits: Bits; attributes: Attributes }>;
}

export const isMemoryRead = ({ type }: Cell): boolean => type.startsWith("$memrd");
export const isFlipFlop = ({ type }: Cell): boolean => /^\$(al)?dffe?$/.test(type);
export const input = (cell: Cell, port: string): Net[] => cell.inputs[port] ?? [];
export const flag = (cell: Cell, name: string): boolean => /1/.test(cell.parameters[name] ?? "");
export const whole = (cell: Cell, name: string): number =>
  Number.parseInt(cell.parameters[name] ?? "0", 2);
export const memoryOf = (cell: Cell): string => (cell.parameters.MEMID ?? "").replace(/^\\/, "");

export function readNetlist(module: YosysModule): Netlist {
  let netCount = 2;
  const toNets = (bits: Bits): Net[] =>
    bits.map((bit) => {
      if (typeof bit === "string") return bit === "0" || bit === "1" ? Number(bit) : UNKNOWN;
      netCount = Math.max(netCount, bit + 1);
      return bit;
    });
  const cells = Object.values(module.cells).map(({ type, parameters, attributes, connections }) => {
    const cell: Cell = { type, parameters, inputs: {}, output: [], source: attributes.src };
    for (const [port, bits] of Object.entries(connections)) {
      const isOutput = port === "Y" || port === "Q" || (port === "DATA" && isMemoryRead(cell));
      if (isOutput) cell.output = toNets(bits);
      else cell.inputs[port] = toNets(bits);
    }
    return cell;
  });
  const directions = new Map(Object.entries(module.ports));
  const wires = Object.entries(module.netnames)
    .filter(([, { hide_name }]) => !hide_name)
    .map(([name, { bits, attributes }]) => ({
      name,
      nets: toNets(bits),
      direction: directions.get(name)?.direction,
      initial: attributes.init ? toNets([...attributes.init].reverse()) : undefined,
    }));
  const memories = Object.entries(module.memories ?? {}).map(([name, memory]) => ({
    name,
    width: memory.width,
    size: memory.size,
    firstAddress: memory.start_offset,
    isHidden: Boolean(memory.hide_name),
  }));
  return { cells: cells.filter(({ type }) => type !== "$scopeinfo"), wires, memories, netCount };
}

/** Cut or extended to `width`, as Verilog sizes an operand. */
export function resized(nets: readonly Net[], width: number, signed = false): Net[] {
  const fill = signed ? (nets.at(-1) ?? 0) : 0;
  return Array.from({ length: width }, (_, at) => nets[at] ?? fill);
}

/** es-toolkit has one too, but the sandbox's process loads this file, and may not read that package. */
export function chunks<T>(items: readonly T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) =>
    items.slice(at * size, (at + 1) * size),
  );
}

/** The cell that drives each net. */
export function driversOf(cells: readonly Cell[]): (Cell | undefined)[] {
  const drivers: Cell[] = [];
  let size = 0;
  for (const { output } of cells) for (const net of output) size = Math.max(size, net + 1);
  drivers.length = size;
  for (const cell of cells) for (const net of cell.output) if (net > 1) drivers[net] = cell;
  return drivers;
}

export function cellsFeeding(cell: Cell, drivers: readonly (Cell | undefined)[]): Cell[] {
  const found = new Set<Cell>();
  for (const nets of Object.values(cell.inputs)) {
    for (const net of nets) {
      const driver = net > 1 && drivers[net];
      if (driver) found.add(driver);
    }
  }
  return [...found];
}
