// Finds the part of the circuit that each of the FPGA's cells came from.
//
// A flip-flop keeps its name, a memory its name, and a carry chain or DSP slice its operator's place.
// ABC makes LUTs afresh, with neither. So a LUT is charged to the first operator, on the way to what
// it feeds, in which all of its own sources have met.
import { isFlipFlop, memoryOf, type Net } from "../netlist/netlist.ts";
import type { MappedCell, MappedModule } from "../yosys/synthesis.ts";
import { type Circuit, isMemoryPort } from "./circuit.ts";
import { covers, Flow, type Point, type Support, wayTo } from "./flow.ts";
import {
  type Bit,
  bitsOf,
  isArithmetic,
  isCarry,
  isLogic,
  isMemory,
  isRegister,
  passesOn,
} from "./fpga-cells.ts";
import { sharedMultipliers, sharersOf } from "./sharing.ts";

/** Where a cell stands in the circuit: it is charged to `part`, and what feeds it lies before `from`. */
interface Standing {
  part?: number;
  from: Point[];
  /** It is a multiplier that the parts in `from` share, or chooses that multiplier's operands. */
  isShared?: boolean;
}

const NOWHERE: Standing = { from: [] };
const placesIn = (source = ""): string[] => source.split("|").filter((at) => at && at[0] !== "/");

export class Tracer {
  readonly #circuit: Circuit;
  readonly #cells: Map<string, MappedCell>;
  readonly flow: Flow;
  readonly #drivers = new Map<Bit, string>();
  /** The circuit's nets that have the same name as a bit. */
  readonly #nets = new Map<Bit, Net[]>();
  /** The memory of each bit that is named as one of its words. */
  readonly #words = new Map<Bit, string>();
  readonly #supports = new Map<string, Support>();
  readonly #standings = new Map<string, Standing>();
  /** The parts at each place, and the carry chain that has taken each. */
  readonly #placed: Map<string | undefined, number[]>;
  readonly #chains = new Map<number, string>();
  readonly #unplacedSums: number[];

  constructor(circuit: Circuit, { cells, netnames, ports }: MappedModule) {
    this.#circuit = circuit;
    this.#cells = new Map(Object.entries(cells));
    const arithmetic = Object.values(cells).filter(isArithmetic);
    const marked = new Set(arithmetic.flatMap(({ attributes }) => placesIn(attributes.src)));
    const placeOf = (index: number) => placesIn(circuit.parts[index]?.source)[0];
    this.#placed = Map.groupBy(circuit.parts.keys(), placeOf);
    this.flow = new Flow(circuit, ({ source }) => placesIn(source).find((at) => marked.has(at)));
    this.#unplacedSums = [...circuit.parts.entries()]
      .filter(([at, { type }]) => /^\$(add|sub|mul)$/.test(type) && !marked.has(placeOf(at) ?? ""))
      .map(([at]) => at);
    for (const [name, cell] of this.#cells)
      for (const bit of bitsOf(cell, true)) this.#drivers.set(bit, name);
    for (const [name, { bits }] of Object.entries(netnames)) this.#match(name, bits);

    for (const [name, cell] of this.#cells) {
      const known =
        this.#asInstance(name) ?? (passesOn(cell) ? undefined : this.#byName(name, cell));
      if (known) this.#standings.set(name, known);
    }
    for (const pieces of sharedMultipliers(this.#cells)) this.#settleShared(pieces);
    const known = [...this.#standings];
    for (const [name, { direction }] of Object.entries(ports)) {
      for (const bit of direction === "output" ? (netnames[name]?.bits ?? []) : [])
        this.#spread([bit], { from: this.#nets.get(bit) ?? [] });
    }
    for (const [name, standing] of known) this.#spread(this.#inputsOf(name), standing);
    for (const name of this.#cells.keys()) {
      if (this.#standings.has(name)) continue;
      this.#spread(this.#inputsOf(name), this.#settle(name, NOWHERE));
    }
  }

  /** The index of the part that a cell is charged to, if it could be traced. */
  partOf = (cell: string): number | undefined => this.#standings.get(cell)?.part;
  pointsOf = (cell: string): Point[] => this.#standings.get(cell)?.from ?? [];
  netsOf = (bits: readonly Bit[]): Net[] => bits.flatMap((bit) => this.#nets.get(bit) ?? []);

  #inputsOf(name: string): Bit[] {
    const cell = this.#cells.get(name);
    return cell ? bitsOf(cell, false) : [];
  }

  #match(name: string, bits: readonly Bit[]): void {
    const nets = this.#circuit.wires.get(name);
    const memory = nets ? undefined : this.#memoryNamed(name);
    for (const [at, bit] of bits.entries()) {
      if (typeof bit !== "number") continue;
      if (memory) this.#words.set(bit, memory);
      // A state machine that is encoded anew keeps its name, and not its width.
      const same = nets?.length === bits.length ? nets.slice(at, at + 1) : nets;
      if (same) this.#nets.set(bit, [...(this.#nets.get(bit) ?? []), ...same]);
    }
  }

  #memoryNamed(name: string): string | undefined {
    const bare = name.replace(/^\$?\\/, "");
    const isOf = (memory: string): boolean =>
      bare.startsWith(memory) && /^[.[$]/.test(bare.slice(memory.length));
    return this.#circuit.memories.find((memory) => isOf(memory.name))?.name;
  }

  #memoryOf(name: string, cell: MappedCell): string | undefined {
    const word = bitsOf(cell, true).find((bit) => this.#words.has(bit));
    return this.#memoryNamed(name) ?? this.#words.get(word ?? "");
  }

  /** The bits of the circuit's registers that these are. */
  registersOf(bits: readonly Bit[]): Net[] {
    return this.netsOf(bits).flatMap((net) => {
      const source = wayTo([net], this.#copied, this.flow.isSource).at(-1) ?? 0;
      const part = this.#circuit.parts[this.flow.partAt(source) ?? -1];
      return part && isFlipFlop(part) ? source : [];
    });
  }

  #isCopy = (point: Point): boolean =>
    this.#circuit.parts[this.flow.partAt(point) ?? -1]?.type === "$buf";
  #copied = (point: Point): Point[] => (this.#isCopy(point) ? this.flow.before(point) : []);

  /** A primitive that the design asks for keeps the name of its instance. */
  #asInstance(name: string): Standing | undefined {
    const { instances, parts } = this.#circuit;
    const { ports } = instances.find(({ path }) => path === name) ?? {};
    const part = ports ? parts.findIndex(({ instance, place }) => instance === name && place) : -1;
    if (!ports || part < 0) return undefined;
    return { part, from: ports.flatMap(({ isInput, nets }) => (isInput ? nets : [])) };
  }

  #byName(name: string, cell: MappedCell): Standing | undefined {
    if (isArithmetic(cell)) return undefined;
    const flow = this.flow;
    const registers = isMemory(cell) ? [] : this.registersOf(bitsOf(cell, true));
    const [register] = registers;
    if (register) return { part: flow.partAt(register), from: registers.flatMap(flow.earlier) };
    const memory = this.#memoryOf(name, cell);
    if (!memory) return undefined;
    const { parts } = this.#circuit;
    const ports = [...parts.entries()]
      .filter(([, part]) => isMemoryPort(part) && memoryOf(part) === memory)
      .sort(([, a], [, b]) => a.output.length - b.output.length)
      .map(([index]) => index);
    return { part: ports[0], from: ports.map(flow.insideOf) };
  }

  #settleShared(pieces: readonly string[]): void {
    const inputs = pieces.flatMap((name) => this.#inputsOf(name));
    const operands = inputs.reduce<Support>((all, bit) => all | this.#supportOf(bit), 0n);
    const sharers = sharersOf(this.#circuit, this.flow, operands);
    const standing = { part: sharers[0], from: sharers.map(this.flow.insideOf), isShared: true };
    const joined = new Set(pieces);
    // The adders that join the pieces have no sources but those pieces.
    const adders = [...this.#cells].filter(
      ([name, cell]) =>
        isCarry(cell) && !placesIn(cell.attributes.src).length && !this.#supportOfCell(name, cell),
    );
    for (const name of joined) {
      this.#standings.set(name, standing);
      const reads = (bit: Bit): boolean => this.#drivers.get(bit) === name;
      for (const [adder] of adders) if (this.#inputsOf(adder).some(reads)) joined.add(adder);
    }
  }

  /** Settles each cell that leads to `bits`, from the standing of the cell that it feeds. */
  #spread(bits: readonly Bit[], standing: Standing): void {
    const waiting = bits.map((bit) => ({ bit, fed: standing }));
    for (const { bit, fed } of waiting) {
      const name = this.#drivers.get(bit);
      if (name === undefined || this.#standings.has(name)) continue;
      const own = this.#settle(name, fed);
      for (const input of this.#inputsOf(name)) waiting.push({ bit: input, fed: own });
    }
  }

  #settle(name: string, fed: Standing): Standing {
    const cell = this.#cells.get(name);
    const placed = cell && !isLogic(cell) ? this.#byPlace(name, cell, fed) : this.#asBypass(name);
    const standing = placed ?? (cell && passesOn(cell) ? this.#bySources(name, fed) : NOWHERE);
    this.#standings.set(name, standing);
    return standing;
  }

  /** Synthesis adds flip-flops and LUTs to a RAM, so that it reads as the source says during a write. */
  #asBypass(name: string): Standing | undefined {
    const drivers = this.#inputsOf(name).flatMap((bit) => this.#drivers.get(bit) ?? []);
    const thatAre = (isKind: (cell: MappedCell) => boolean): string[] =>
      drivers.filter((driver) => {
        const cell = this.#cells.get(driver);
        return cell && isKind(cell);
      });
    const hasAdded = thatAre(isRegister).some((driver) => this.partOf(driver) === undefined);
    return hasAdded ? this.#standings.get(thatAre(isMemory)[0] ?? "") : undefined;
  }

  /** A line in a loop, a function or a module can make many parts. This is the nearest that is free. */
  #byPlace(name: string, cell: MappedCell, fed: Standing): Standing | undefined {
    const flow = this.flow;
    const placed = placesIn(cell.attributes.src).flatMap((at) => this.#placed.get(at) ?? []);
    const parts = placed.length || !isCarry(cell) ? placed : this.#sumsFor(name, cell);
    const chain = isCarry(cell) ? name.replace(/\.(genblk|slice).*/, "") : undefined;
    const isFree = (part: number): boolean => (this.#chains.get(part) ?? chain) === chain;
    const own = parts.filter((part) => chain && this.#chains.get(part) === chain);
    const free = own.length ? own : parts.filter(isFree);
    const candidates = new Set(free.length ? free : parts);
    const isCandidate = (point: Point): boolean => candidates.has(flow.partAt(point) ?? -1);
    const nearest = candidates.size > 1 ? wayTo(fed.from, flow.earlier, isCandidate) : [];
    const part = candidates.size > 1 ? flow.partAt(nearest.at(-1) ?? 0) : [...candidates][0];
    if (part === undefined) return undefined;
    if (chain) this.#chains.set(part, chain);
    return { part, from: [flow.insideOf(part)] };
  }

  /** The chain of a sum of three or more terms has no place. These are the sums that it could be. */
  #sumsFor(name: string, cell: MappedCell): number[] {
    const flow = this.flow;
    const sources = this.#supportOfCell(name, cell);
    const fitting = this.#unplacedSums.filter((part) =>
      covers(flow.supportOf(flow.insideOf(part)), sources),
    );
    // Those that come later have these sources too.
    return fitting.filter((part) => {
      const isOther = (point: Point): boolean =>
        flow.partAt(point) !== part && fitting.includes(flow.partAt(point) ?? -1);
      const inputs = flow.before(flow.insideOf(part));
      const isLastTerm = inputs.some(isOther);
      return isLastTerm || !wayTo(inputs, flow.before, isOther).length;
    });
  }

  #supportOf(bit: Bit): Support {
    const flow = this.flow;
    const name = this.#drivers.get(bit) ?? "";
    const cell = this.#cells.get(name);
    const named = cell ? this.registersOf([bit]) : (this.#nets.get(bit) ?? []);
    if (!cell || (!passesOn(cell) && named.length))
      return named.reduce((all, net) => all | flow.supportOf(net), 0n);
    return this.#supportOfCell(name, cell);
  }

  #supportOfCell(name: string, cell: MappedCell): Support {
    const known = this.#supports.get(name);
    if (known !== undefined) return known;
    // A loop through a latch's logic ends here.
    this.#supports.set(name, 0n);
    const mark = isArithmetic(cell) ? placesIn(cell.attributes.src)[0] : this.#memoryOf(name, cell);
    const inputs = passesOn(cell) ? bitsOf(cell, false) : [];
    const own = this.flow.markNamed(mark ?? "");
    const support = inputs.reduce<Support>((all, bit) => all | this.#supportOf(bit), own);
    this.#supports.set(name, support);
    return support;
  }

  #bySources(name: string, fed: Standing): Standing {
    const flow = this.flow;
    const cell = this.#cells.get(name);
    const sources = cell ? this.#supportOfCell(name, cell) : 0n;
    if (!sources) return { from: fed.from };
    const hasAll = (point: Point): boolean => covers(flow.supportOf(point), sources);
    // ABC may borrow a bit from an adder of the same sources, which then does not count.
    for (const needed of [sources, flow.withoutMarks(sources)].filter(Boolean)) {
      const start = fed.from.find((point) => covers(flow.supportOf(point), needed));
      if (start !== undefined)
        return this.#firstWith(sources & flow.supportOf(start), start, fed.part);
    }
    if (fed.isShared) return fed;
    // What it feeds has taken in a register or another operator, as a DSP slice does.
    const isOperator = (point: Point): boolean => !flow.isSource(point) && !this.#isCopy(point);
    const isMeeting = (point: Point): boolean => isOperator(point) && hasAll(point);
    const met = wayTo(flow.originsIn(sources), flow.after, isMeeting).at(-1);
    if (met !== undefined) return { part: flow.partAt(met), from: [met] };
    // Synthesis has shared or moved some of its logic. The sources that are left must do.
    const near = fed.from.find((point) => flow.supportOf(point) & sources);
    if (near === undefined) return { from: fed.from };
    return this.#firstWith(sources & flow.supportOf(near), near, fed.part);
  }

  /** Goes back from `start` for as long as all of `sources` are still behind. */
  #firstWith(sources: Support, start: Point, otherwise?: number): Standing {
    const flow = this.flow;
    const passed = new Set([start]);
    for (const point of passed) {
      // What reads an adder's result cannot lie before that adder.
      if (point !== start && flow.markAt(point) & sources) break;
      const next = flow.before(point).find((other) => covers(flow.supportOf(other), sources));
      if (next !== undefined) passed.add(next);
    }
    const first = [...passed].findLast((point) => !flow.isSource(point) && !this.#isCopy(point));
    if (first === undefined) return { part: otherwise, from: [start] };
    return { part: flow.partAt(first), from: [first] };
  }
}
