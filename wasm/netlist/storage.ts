// Lays out a design's linear memory, and says what each word holds at power-up.
import { NetlistRefusal } from "./netlist.ts";
import { bitsIn, wordsFor } from "./wide.ts";
import { ones, WORD_BYTES } from "./words.ts";

export class Storage {
  /** By word: the bits that start as 1, and those that start unknown. */
  readonly initial: bigint[] = [];
  readonly unknown: bigint[] = [];
  readonly #maxBytes: number;

  constructor(maxBytes: number) {
    this.#maxBytes = maxBytes;
  }

  get bytes(): number {
    return this.initial.length * WORD_BYTES;
  }

  /** Room for `count` values of `width` bits, one after another. Returns their byte address. */
  reserve(width: number, start: "zero" | "unknown", count = 1): number {
    const address = this.bytes;
    const each = wordsFor(width);
    if (address + count * each * WORD_BYTES > this.#maxBytes) {
      throw new NetlistRefusal(
        "size",
        `more than ${this.#maxBytes / 2 ** 20} MB of registers and memory`,
      );
    }
    const masks = Array.from({ length: each }, (_, at) =>
      start === "unknown" ? ones(bitsIn(width, at)) : 0n,
    );
    for (let at = 0; at < count * each; at++) {
      this.initial.push(0n);
      this.unknown.push(masks[at % each] ?? 0n);
    }
    return address;
  }

  /** Fixes one bit of the value at `address`. Any level but 0 and 1 leaves it as it is. */
  presetBit(address: number, bit: number, level: number | undefined): void {
    if (level !== 0 && level !== 1) return;
    const at = address / WORD_BYTES + (bit >> 6);
    const mask = 1n << BigInt(bit & 63);
    this.unknown[at] = (this.unknown[at] ?? 0n) & ~mask;
    this.initial[at] = ((this.initial[at] ?? 0n) & ~mask) | (level ? mask : 0n);
  }

  table(values: readonly bigint[]): number {
    const address = this.reserve(1, "zero", values.length);
    for (const [at, value] of values.entries()) this.initial[address / WORD_BYTES + at] = value;
    return address;
  }
}
