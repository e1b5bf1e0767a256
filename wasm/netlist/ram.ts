// A memory's rows, and its read, write and initialising ports.
import type { Builder } from "./cells.ts";
import type { Store } from "./emit.ts";
import { type Cell, input, type Memory, resized } from "./netlist.ts";
import { bitsIn, type Wide, wordsFor } from "./wide.ts";
import { WORD_BITS, WORD_BYTES, type Word } from "./words.ts";

export class Ram {
  readonly memory: Memory;
  readonly address: number;
  readonly rowBytes: number;
  readonly #builder: Builder;

  constructor(builder: Builder, memory: Memory) {
    this.#builder = builder;
    this.memory = memory;
    this.rowBytes = wordsFor(memory.width) * WORD_BYTES;
    this.address = builder.storage.reserve(memory.width, "unknown", memory.size);
    // Two spare rows: reads out of range get the first, and writes that must not happen the second.
    builder.storage.reserve(memory.width, "zero", 2);
  }

  initialise(port: Cell): void {
    const { width, size } = this.memory;
    const first = Number(BigInt.asIntN(32, this.#row(port).value ?? 0n));
    const enables = port.inputs.EN;
    for (const [at, level] of input(port, "DATA").entries()) {
      const row = first + Math.floor(at / width);
      const bit = at % width;
      if (row < 0 || row >= size || enables?.[bit] === 0) continue;
      this.#builder.storage.presetBit(this.address + row * this.rowBytes, bit, level);
    }
  }

  read(port: Cell): Wide {
    const { w, wide } = this.#builder;
    const { width, size } = this.memory;
    const offset = this.#offset(port, w.one, size);
    return wide.build(width, (at) =>
      w.load(this.address + at * WORD_BYTES, bitsIn(width, at), offset),
    );
  }

  write(port: Cell): Store[] {
    const { w, nets } = this.#builder;
    const enables = input(port, "EN");
    const isWhole = enables.every((net) => net === enables[0]);
    const enabled = isWhole ? nets.word(enables.slice(0, 1)) : w.one;
    const offset = this.#offset(port, enabled, this.memory.size + 1);
    const masks = isWhole ? [] : nets.read(enables);
    return nets.read(input(port, "DATA")).map((value, at) => ({
      address: this.address + at * WORD_BYTES,
      value,
      offset,
      mask: masks[at],
    }));
  }

  #row(port: Cell): Word {
    const { w, nets } = this.#builder;
    const { firstAddress } = this.memory;
    const address = nets.word(resized(input(port, "ADDR"), WORD_BITS, firstAddress < 0));
    return w.apply("sub", address, firstAddress);
  }

  #offset(port: Cell, enabled: Word, spareRow: number): Word {
    const { w } = this.#builder;
    const row = this.#row(port);
    const isUsed = w.apply("and", w.apply("lt", row, this.memory.size), enabled);
    return w.apply("mul", w.select(isUsed, row, w.constant(spareRow)), this.rowBytes);
  }
}
