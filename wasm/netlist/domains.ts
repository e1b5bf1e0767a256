// Groups registers, RAM writes and prints by the edges that trigger them.
import type { Builder } from "./cells.ts";
import type { Store } from "./emit.ts";
import { type Cell, flag, input, type Net } from "./netlist.ts";
import type { Domain, Print } from "./program.ts";
import type { Wide } from "./wide.ts";
import { WORD_BITS, WORD_BYTES, type Word } from "./words.ts";

/** Fires when `level` goes from 0 to 1. */
export interface Trigger {
  level: Word;
  /** The clock itself, whichever edge is meant. An asynchronous reset has none. */
  clock?: Word;
  /** Where the level was last noted. */
  address: number;
}

export interface Group extends Domain {
  triggers: Trigger[];
  stores: Store[];
  /** What the prints need. */
  notes: Store[];
}

export const storesOf = (address: number, value: Wide): Store[] =>
  value.map((word, at) => ({ address: address + at * WORD_BYTES, value: word }));

export class Domains {
  readonly #builder: Builder;
  readonly #triggers = new Map<Word, Trigger>();
  readonly #groups = new Map<string, Group>();

  constructor(builder: Builder) {
    this.#builder = builder;
  }

  get groups(): Group[] {
    return [...this.#groups.values()];
  }

  get triggers(): Trigger[] {
    return [...this.#triggers.values()];
  }

  /** A port's value, as 1 when it is active. */
  active(cell: Cell, port: string): Word {
    const { w, nets } = this.#builder;
    const level = nets.word(input(cell, port));
    return flag(cell, `${port}_POLARITY`) ? level : w.not(level);
  }

  /** The group of a flip-flop, a RAM's write port or a print. */
  groupOf(cell: Cell): Group {
    const polarities = [...(cell.parameters.TRG_POLARITY ?? "")].reverse();
    const triggers = cell.inputs.TRG
      ? cell.inputs.TRG.map((net, at) => this.#trigger(net, polarities[at] === "1", at === 0))
      : ["CLK", "ALOAD"].flatMap((port) =>
          input(cell, port).map((net) =>
            this.#trigger(net, flag(cell, `${port}_POLARITY`), port === "CLK"),
          ),
        );
    const key = triggers.map(({ address }) => address).join();
    const group = this.#groups.get(key) ?? {
      triggers,
      stores: [],
      notes: [],
      prints: [],
      fired: this.#builder.storage.reserve(1, "zero"),
    };
    this.#groups.set(key, group);
    return group;
  }

  /** Notes whether a print runs, and its arguments, in `notes`. */
  print(cell: Cell, notes: Store[]): Print {
    const { w, nets, storage } = this.#builder;
    const args = input(cell, "ARGS");
    const address = storage.reserve(WORD_BITS + args.length, "zero");
    const fails = cell.type === "$check" ? w.not(nets.word(input(cell, "A"))) : w.one;
    const runs = w.apply("and", nets.word(input(cell, "EN")), fails);
    notes.push(...storesOf(address, [runs, ...nets.read(args)]));
    return { address, format: cell.parameters.FORMAT ?? "", argumentBits: args.length };
  }

  sense(): Store[] {
    const { w } = this.#builder;
    const rose = ({ level, address }: Trigger): Word => w.apply("lt", w.load(address, 1), level);
    return [
      ...this.groups.map(({ fired, triggers }) => ({
        address: fired,
        value: w.reduce("or", triggers.map(rose)),
      })),
      ...this.triggers.map(({ address, level }) => ({ address, value: level })),
    ];
  }

  /** Domains that fire together must all read before any writes, as `<=` demands. */
  sampleAndCommit({ stores, notes }: Group): [sample: Store[], commit: Store[]] {
    const { w, storage } = this.#builder;
    const sample = [...notes];
    const kept = (value?: Word): Word | undefined => {
      if (!value || value.value !== undefined) return value;
      const address = storage.reserve(1, "zero");
      sample.push({ address, value });
      return w.load(address, value.bits);
    };
    const commit = stores.map(({ address, value, offset, mask }) => ({
      address,
      value: kept(value) ?? value,
      offset: kept(offset),
      mask: kept(mask),
    }));
    return [sample, commit];
  }

  #trigger(net: Net, isRising: boolean, isClock: boolean): Trigger {
    const { w, nets, storage } = this.#builder;
    const signal = nets.word([net]);
    const level = isRising ? signal : w.not(signal);
    const trigger = this.#triggers.get(level) ?? { level, address: storage.reserve(1, "zero") };
    if (isClock) trigger.clock = signal;
    this.#triggers.set(level, trigger);
    return trigger;
  }
}
