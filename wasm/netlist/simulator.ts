// Runs a compiled netlist. It has two states, 0 and 1: what Verilog calls x is random at power-up.
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import type { Signal, SignalInfo, Simulator, Snapshot } from "../simulator.ts";
import { checkCycles, checkElement, checkWrite, SimulationError } from "../simulator.ts";
import { formatPrint } from "./format.ts";
import { FUNCTIONS, type PlacedSignal, type Print, type Program } from "./program.ts";
import { wordsFor } from "./wide.ts";
import { WORD_BYTES } from "./words.ts";

export interface PowerUp {
  /** Fills what nothing has set: registers, memories and inputs. Without it they are 0. */
  seed?: number;
  /** Hears each `$display`. Return false to hear no more. */
  print?(text: string): boolean | undefined;
  /** For `$time`. By default, the cycle. */
  time?(): number;
}

/** A print that begins with this ends the simulation: `$finish` is rewritten to one. */
export const FINISH_MARK = "\x04";

const MAX_DELTAS = 1000;
/** Short enough that the engine soon swaps in its optimised code. */
const CYCLES_A_CALL = 4096;

/** How much is up to date. Each level includes those before it. */
const FRESH = { nothing: 0, registers: 1, outputs: 2, everything: 3 } as const;
type Freshness = (typeof FRESH)[keyof typeof FRESH];

class NetlistSimulator implements Simulator {
  readonly signals: readonly SignalInfo[];
  cycle = 0;
  readonly #program: Program;
  readonly #options: PowerUp;
  readonly #functions: (() => void)[];
  readonly #repeat: (cycles: number) => void;
  readonly #words: BigUint64Array;
  /** The same memory by 32 bits, which needs no BigInt. A byte address is at `address >> 2`. */
  readonly #halves: Uint32Array;
  readonly #placed: Map<string, PlacedSignal>;
  readonly #handles = new Map<string, Signal>();
  readonly #lastPrinted = new Map<Print, bigint>();
  readonly #clock?: number;
  #startPrints: readonly Print[];
  #isHeard: boolean;
  #fresh: Freshness = FRESH.nothing;

  constructor(program: Program, { exports }: WebAssembly.Instance, options: PowerUp) {
    const { buffer } = exports.memory as WebAssembly.Memory;
    const count = FUNCTIONS.firstDomain + 2 * program.domains.length;
    this.#program = program;
    this.#options = options;
    this.signals = program.signals;
    this.#functions = Array.from({ length: count }, (_, at) => exports[`f${at}`] as () => void);
    this.#repeat = exports.repeat as (cycles: number) => void;
    this.#words = new BigUint64Array(buffer, 0, program.initial.length);
    this.#halves = new Uint32Array(buffer, 0, 2 * program.initial.length);
    this.#placed = new Map(program.signals.map((signal) => [signal.name, signal]));
    this.#clock = this.#placed.get(program.clock ?? "")?.addresses[0];
    this.#startPrints = program.startPrints;
    this.#isHeard = Boolean(options.print);
    this.#powerUp();
  }

  signal(name: string): Signal {
    let handle = this.#handles.get(name);
    if (!handle) {
      const placed = this.#placed.get(name);
      if (!placed) throw new SimulationError(`the design has no signal ${name}`);
      handle = this.#makeHandle(placed);
      this.#handles.set(name, handle);
    }
    return handle;
  }

  step(): void {
    this.run(1);
  }

  run(cycles: number): void {
    checkCycles(cycles);
    const { fastClock, resetLevels } = this.#program;
    if (fastClock === undefined) {
      for (let done = 0; done < cycles; done++, this.cycle++) {
        for (const level of [0, 1]) {
          this.#setClock(level);
          this.#update(FRESH.registers);
        }
      }
    } else if (cycles) {
      this.#setClock(0);
      if (resetLevels.length) this.#update(FRESH.registers);
      this.#setClock(1);
      this.#halves[fastClock >> 2] = 1;
      for (let left = cycles; left > 0; left -= CYCLES_A_CALL)
        this.#repeat(Math.min(left, CYCLES_A_CALL));
      this.#fresh = FRESH.registers;
      this.cycle += cycles;
    }
  }

  runUntil(name: string, limit: number): number {
    const signal = this.signal(name);
    if (signal.width !== 1) throw new SimulationError(`${name} is not a one-bit signal`);
    let cycles = 0;
    for (; !signal.get(); cycles++) {
      if (cycles >= limit) throw new SimulationError(`${name} stayed low for ${limit} cycles`);
      this.step();
    }
    return cycles;
  }

  runUntilChange(names: readonly string[], limit: number): number {
    const readers = names
      .map((name) => this.signal(name))
      .flatMap((signal) =>
        Array.from({ length: signal.depth || 1 }, (_, at) => () => signal.getBig(at)),
      );
    const before = readers.map((read) => read());
    let cycles = 0;
    for (; cycles < limit && readers.every((read, at) => read() === before[at]); cycles++)
      this.step();
    return cycles;
  }

  snapshot(): Snapshot {
    this.#update(FRESH.registers);
    return { cycle: this.cycle, state: new Uint8Array(this.#words.slice().buffer) };
  }

  restore({ cycle, state }: Snapshot): void {
    new Uint8Array(this.#words.buffer).set(state);
    this.cycle = cycle;
    this.#fresh = FRESH.registers;
  }

  settle(): void {
    this.#update(FRESH.registers);
  }

  #powerUp(): void {
    const { initial, unknown, resetLevels, signals } = this.#program;
    this.#words.set(initial);
    if (this.#options.seed !== undefined) {
      const random = xoroshiro128plus(this.#options.seed);
      // The generator's first outputs are close to its seed.
      random.jump();
      for (const [at, mask] of new Uint32Array(unknown.slice().buffer).entries()) {
        if (mask) this.#halves[at] = (this.#halves[at] ?? 0) | (random.next() & mask);
      }
    }
    for (const { role, isClock, addresses } of signals) {
      if (role === "input" && isClock) this.#halves[(addresses[0] ?? 0) >> 2] = 0;
    }
    this.#setClock(0);
    // No clock has had an edge yet, but a reset that starts active does act.
    this.#call(FUNCTIONS.sense);
    for (const address of resetLevels) this.#halves[address >> 2] = 0;
  }

  #setClock(level: number): void {
    if (this.#clock === undefined) return;
    this.#halves[this.#clock >> 2] = level;
    this.#fresh = FRESH.nothing;
  }

  #call(index: number): void {
    this.#functions[index]?.();
  }

  #update(wanted: Freshness): void {
    if (this.#fresh >= wanted) return;
    if (this.#fresh < FRESH.registers) this.#followEdges();
    if (this.#fresh < FRESH.outputs && wanted >= FRESH.outputs) this.#call(FUNCTIONS.showOutputs);
    if (wanted === FRESH.everything) this.#call(FUNCTIONS.showInternals);
    this.#fresh = wanted;
  }

  /** One round for each step from a register to a clock or reset that it drives. */
  #followEdges(): void {
    const { domains, changePrints } = this.#program;
    for (let delta = 0, anyFired = true; anyFired; delta++) {
      if (delta > MAX_DELTAS) {
        throw new SimulationError(
          "the design never settles: its registers keep clocking or resetting each other",
        );
      }
      this.#call(FUNCTIONS.sense);
      if (this.#startPrints.length) {
        const prints = this.#startPrints;
        this.#startPrints = [];
        for (const print of prints) this.#print(print);
      }
      anyFired = false;
      // Every domain that fired samples (phase 0) before any commits (phase 1).
      for (let phase = 0; phase < 2; phase++) {
        for (let at = 0; at < domains.length; at++) {
          const domain = domains[at];
          if (!domain || !this.#halves[domain.fired >> 2]) continue;
          anyFired = true;
          this.#call(FUNCTIONS.firstDomain + 2 * at + phase);
          if (phase) for (const print of domain.prints) this.#print(print);
        }
      }
    }
    for (const print of changePrints) {
      const now = this.#read(print.address, 1 + wordsFor(print.argumentBits));
      if (now !== this.#lastPrinted.get(print)) this.#print(print);
      this.#lastPrinted.set(print, now);
    }
  }

  #print({ address, format, argumentBits }: Print): void {
    const finishes = format.startsWith(FINISH_MARK);
    if (!this.#halves[address >> 2] || !(finishes || this.#isHeard)) return;
    const args = this.#read(address + WORD_BYTES, wordsFor(argumentBits));
    const text = formatPrint(format, args, this.#options.time?.() ?? this.cycle);
    if (finishes) throw new SimulationError(`the design called ${text.slice(1).trim()}`);
    this.#isHeard = this.#options.print?.(text) !== false;
  }

  #read(address: number, count: number): bigint {
    const first = address / WORD_BYTES;
    return this.#words
      .subarray(first, first + count)
      .reduceRight((high, word) => (high << 64n) | word, 0n);
  }

  #makeHandle({ addresses, ram, stateBits, ...info }: PlacedSignal): Signal {
    const { name, width, role } = info;
    const each = wordsFor(width);
    const needs = role === "internal" ? FRESH.everything : FRESH.outputs;
    const words = this.#words;
    const halves = this.#halves;
    const ramBit = (element: number): number => {
      const { address = 0, rowBytes = 0, order = [] } = ram ?? {};
      return (
        8 * (address + Math.floor(element / order.length) * rowBytes) +
        width * (order[element % order.length] ?? 0)
      );
    };
    const deposit = (value: bigint, element: number): void => {
      for (let bit = 0; bit < width; bit++) {
        const at = stateBits?.[element * width + bit] ?? ramBit(element) + bit;
        const others = (halves[at >> 5] ?? 0) & ~(1 << at);
        halves[at >> 5] = others | (Number((value >> BigInt(bit)) & 1n) << at);
      }
    };
    const getBig = (element = 0): bigint => {
      checkElement(info, element);
      this.#update(needs);
      if (ram) {
        const first = ramBit(element) >> 6;
        const skipped = ramBit(element) & 63;
        return BigInt.asUintN(
          width,
          this.#read(first * WORD_BYTES, wordsFor(skipped + width)) >> BigInt(skipped),
        );
      }
      let value = 0n;
      for (let at = each - 1; at >= 0; at--)
        value = (value << 64n) | (words[(addresses[element * each + at] ?? 0) >> 3] ?? 0n);
      return value;
    };
    return {
      ...info,
      getBig,
      get: (element = 0) => {
        if (width > 53) throw new SimulationError(`${name} is too wide for a number`);
        if (ram) return Number(getBig(element));
        checkElement(info, element);
        this.#update(needs);
        const at = (addresses[element] ?? 0) >> 2;
        return (halves[at] ?? 0) + (halves[at + 1] ?? 0) * 2 ** 32;
      },
      set: (value, element = 0) => {
        checkWrite(info, value, element);
        this.#fresh = FRESH.nothing;
        if (role !== "input") deposit(BigInt(value), element);
        else if (width <= 32) halves[(addresses[element] ?? 0) >> 2] = Number(value);
        else {
          for (let at = 0, rest = BigInt(value); at < each; at++, rest >>= 64n)
            words[(addresses[element * each + at] ?? 0) >> 3] = rest;
        }
      },
    };
  }
}

const modules = new WeakMap<Program, Promise<WebAssembly.Module>>();

/** A freshly powered instance of a design. */
export async function powerUp(program: Program, options: PowerUp = {}): Promise<Simulator> {
  const module = modules.get(program) ?? WebAssembly.compile(program.code);
  modules.set(program, module);
  return new NetlistSimulator(program, await WebAssembly.instantiate(await module), options);
}
