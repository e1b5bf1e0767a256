// Turns a netlist into a WASM program. A clock cycle works out only the registers' next values;
// other wires are worked out when something asks to see them.
import { type Builder, buildCell } from "./cells.ts";
import { Domains, storesOf } from "./domains.ts";
import { emitModule, inOrder, type Store } from "./emit.ts";
import {
  type Cell,
  flag,
  input,
  isFlipFlop,
  isMemoryRead,
  memoryOf,
  type Net,
  type Netlist,
  NetlistRefusal,
  whole,
} from "./netlist.ts";
import { NetValues } from "./nets.ts";
import type { Ordered } from "./order.ts";
import type { Print, Program } from "./program.ts";
import { Ram } from "./ram.ts";
import { elementsOf, type Shape, SignalPlacer } from "./signals.ts";
import { Storage } from "./storage.ts";
import { bitsIn, WideMath } from "./wide.ts";
import { WORD_BYTES, type Word, Words } from "./words.ts";

export interface SizeLimits {
  operations: number;
  stateMegabytes: number;
}

const UNSUPPORTED: Record<string, string> = {
  $tribuf: "a tri-state driver (z)",
  $memwr_v2: "a memory that is written without a clock",
  $memrd_v2: "this kind of memory read",
};

const refuse = (cell: Cell): NetlistRefusal =>
  new NetlistRefusal("unsupported", UNSUPPORTED[cell.type] ?? `the cell ${cell.type}`, [cell]);

class Compiler {
  readonly #netlist: Netlist;
  readonly #ordered: Ordered;
  readonly #shapes: ReadonlyMap<string, Shape>;
  readonly #builder: Builder;
  readonly #domains: Domains;
  readonly #rams: Map<string, Ram>;
  readonly #initial = new Map<Net, Net | undefined>();
  /** By the word that loads it. */
  readonly #inputs = new Map<Word, string>();
  /** What `sense` does besides looking for edges. */
  readonly #levels: Store[] = [];
  readonly #startPrints: Print[] = [];
  readonly #changePrints: Print[] = [];

  constructor(
    netlist: Netlist,
    ordered: Ordered,
    shapes: ReadonlyMap<string, Shape>,
    limits: SizeLimits,
  ) {
    const w = new Words(limits.operations);
    const storage = new Storage(limits.stateMegabytes * 2 ** 20);
    this.#builder = { w, storage, wide: new WideMath(w), nets: new NetValues(w, ordered.netCount) };
    this.#netlist = netlist;
    this.#ordered = ordered;
    this.#shapes = shapes;
    this.#domains = new Domains(this.#builder);
    this.#rams = new Map(
      netlist.memories.map((memory) => [memory.name, new Ram(this.#builder, memory)]),
    );
    for (const { nets, initial } of netlist.wires) {
      if (initial) for (const [at, net] of nets.entries()) this.#initial.set(net, initial[at]);
    }
  }

  compile(): Program {
    const { w, nets, storage } = this.#builder;
    const { cells } = this.#netlist;
    this.#placeInputs();
    const registers = cells
      .filter(isFlipFlop)
      .map((cell) => [cell, this.#state(cell.output)] as const);
    const latches = this.#ordered.holds.map(({ held, value }) => ({
      value,
      address: this.#state([held], [value]),
    }));
    this.#placeUndriven();
    for (const cell of this.#ordered.logic) {
      if (isMemoryRead(cell) && !flag(cell, "CLK_ENABLE"))
        nets.define(cell.output, this.#ram(cell).read(cell));
      else if (!buildCell(this.#builder, cell)) throw refuse(cell);
    }
    for (const [cell, address] of registers) this.#clockRegister(cell, address);
    for (const { address, value } of latches)
      this.#levels.push({ address, value: nets.word([value]) });
    this.#buildEffects(cells.filter(({ output }) => !output.length));

    const stateBits = registers.flatMap(([{ output }, address]) =>
      output.map((net, bit) => [net, 8 * address + bit] as const),
    );
    const placer = new SignalPlacer(this.#builder, new Map(stateBits));
    const signals = this.#placeSignals(placer);
    const { groups, triggers } = this.#domains;
    const clock = this.#findClock();
    const fastClock = this.#fastClock(clock);
    const functions = [
      fastClock === undefined ? [] : groups.flatMap(({ stores }) => stores),
      [...this.#domains.sense(), ...this.#levels],
      placer.outputs,
      placer.internals,
      ...groups.flatMap((group) => this.#domains.sampleAndCommit(group)),
    ];
    return {
      code: emitModule(functions, storage.bytes),
      initial: BigUint64Array.from(storage.initial),
      unknown: BigUint64Array.from(storage.unknown),
      signals,
      clock: clock && this.#inputs.get(clock),
      fastClock,
      resetLevels: triggers.filter((trigger) => !trigger.clock).map(({ address }) => address),
      domains: groups.map(({ fired, prints }) => ({ fired, prints })),
      startPrints: this.#startPrints,
      changePrints: this.#changePrints,
      operations: w.count,
    };
  }

  /** Keeps `stateNets` in memory. They start as `declared` do, and unknown where those do not say. */
  #state(stateNets: readonly Net[], declared = stateNets): number {
    const { w, wide, nets, storage } = this.#builder;
    const width = stateNets.length;
    const address = storage.reserve(width, "unknown");
    for (const [bit, net] of declared.entries())
      storage.presetBit(address, bit, this.#initial.get(net));
    nets.define(
      stateNets,
      wide.build(width, (at) => w.load(address + at * WORD_BYTES, bitsIn(width, at))),
    );
    return address;
  }

  #placeInputs(): void {
    for (const wire of this.#netlist.wires.filter(({ direction }) => direction === "input")) {
      for (const element of elementsOf(wire, this.#shapes.get(wire.name))) {
        this.#state(element);
        for (const word of this.#builder.nets.read(element)) this.#inputs.set(word, wire.name);
      }
    }
  }

  /** A wire that nothing drives holds junk, so that no test passes on a lucky zero. */
  #placeUndriven(): void {
    const isDriven = new Uint8Array(this.#ordered.netCount);
    for (const { output } of this.#ordered.logic) for (const net of output) isDriven[net] = 1;
    for (const wire of this.#netlist.wires) {
      const loose = wire.nets.filter((net) => !isDriven[net] && !this.#builder.nets.has(net));
      if (loose.length) this.#state([...new Set(loose)]);
    }
  }

  #clockRegister(cell: Cell, address: number): void {
    const { wide, nets } = this.#builder;
    const domains = this.#domains;
    let next = nets.read(input(cell, "D"));
    if (cell.inputs.EN)
      next = wide.select(domains.active(cell, "EN"), next, nets.read(cell.output));
    if (cell.inputs.ALOAD)
      next = wide.select(domains.active(cell, "ALOAD"), nets.read(input(cell, "AD")), next);
    domains.groupOf(cell).stores.push(...storesOf(address, next));
  }

  /** RAM writes and prints, each in the order of the source. Prints count theirs downward. */
  #buildEffects(cells: Cell[]): void {
    const rank = (cell: Cell): number => {
      if (cell.inputs.TRG) return -whole(cell, "PRIORITY");
      return whole(cell, cell.parameters.PORTID ? "PORTID" : "PRIORITY");
    };
    for (const cell of cells.sort((a, b) => rank(a) - rank(b))) {
      if (cell.type.startsWith("$meminit")) this.#ram(cell).initialise(cell);
      else if (cell.type === "$memwr_v2" && flag(cell, "CLK_ENABLE")) {
        this.#domains.groupOf(cell).stores.push(...this.#ram(cell).write(cell));
      } else if (cell.inputs.TRG?.length) {
        const group = this.#domains.groupOf(cell);
        group.prints.push(this.#domains.print(cell, group.notes));
      } else if (cell.inputs.TRG) {
        const prints = flag(cell, "TRG_ENABLE") ? this.#startPrints : this.#changePrints;
        prints.push(this.#domains.print(cell, this.#levels));
      } else if (!cell.inputs.A) throw refuse(cell);
    }
  }

  #placeSignals(placer: SignalPlacer): Program["signals"] {
    const clocks = new Set(this.#domains.triggers.map(({ clock }) => clock));
    const wires = this.#netlist.wires
      .filter(({ nets }) => nets.length)
      .sort((a, b) => Number(!a.direction) - Number(!b.direction));
    return [
      ...wires.map((wire) => ({
        ...placer.wire(wire, this.#shapes.get(wire.name)),
        isClock: wire.nets.length === 1 && clocks.has(this.#builder.nets.word(wire.nets)),
      })),
      ...[...this.#rams.values()]
        .filter(({ memory }) => !memory.isHidden)
        .map((ram) => placer.ram(ram, this.#shapes.get(ram.memory.name))),
    ];
  }

  /** `clk_i`, or else the one-bit input that clocks something or is named like a clock. */
  #findClock(): Word | undefined {
    const clocks = new Set(this.#domains.triggers.map(({ clock }) => clock));
    const merit = ([word, name]: [Word, string]): number =>
      4 * Number(name === "clk_i") +
      2 * Number(clocks.has(word)) +
      Number(/^(._)?(clk|clock)(_.)?$/i.test(name));
    const candidates = [...this.#inputs].filter((entry) => entry[0].bits === 1 && merit(entry));
    return candidates.sort((a, b) => merit(b) - merit(a))[0]?.[0];
  }

  #fastClock(clock?: Word): number | undefined {
    const { groups, triggers } = this.#domains;
    const main = triggers.find(({ level }) => level === clock);
    const resets = inOrder(
      triggers.filter((trigger) => trigger !== main).map(({ level }) => level),
    );
    const isPlain =
      !this.#levels.length &&
      groups.every((group) => !group.prints.length && main && group.triggers.includes(main)) &&
      resets.every((word) => word.op !== "load" || (word !== clock && this.#inputs.has(word)));
    return isPlain ? main?.address : undefined;
  }

  #ram(port: Cell): Ram {
    const ram = this.#rams.get(memoryOf(port));
    if (!ram) throw refuse(port);
    return ram;
  }
}

export function compileNetlist(
  netlist: Netlist,
  ordered: Ordered,
  shapes: ReadonlyMap<string, Shape>,
  limits: SizeLimits,
): Program {
  return new Compiler(netlist, ordered, shapes, limits).compile();
}
