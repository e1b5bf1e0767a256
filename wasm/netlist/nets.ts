// Where each net's value is: one bit of some word.
import { chunks, type Net } from "./netlist.ts";
import type { Wide } from "./wide.ts";
import { ones, WORD_BITS, type Word, type Words } from "./words.ts";

export class NetValues {
  readonly #w: Words;
  readonly #words: (Word | undefined)[];
  readonly #bits: Uint8Array;

  constructor(words: Words, netCount: number) {
    this.#w = words;
    this.#words = new Array(netCount).fill(undefined);
    this.#bits = new Uint8Array(netCount);
    this.#words[0] = words.zero;
    this.#words[1] = words.one;
  }

  has(net: Net): boolean {
    return net < 0 || this.#words[net] !== undefined;
  }

  define(nets: readonly Net[], value: Wide): void {
    for (const [at, net] of nets.entries()) {
      if (net < 2) continue;
      const word = value[at >> 6] ?? this.#w.zero;
      const bit = at & 63;
      // The bit's value, if that is a constant.
      const level = bit >= word.bits ? 0n : word.value && (word.value >> BigInt(bit)) & 1n;
      this.#words[net] = level === undefined ? word : this.#words[Number(level)];
      this.#bits[net] = level === undefined ? bit : 0;
    }
  }

  /** Plain wiring costs nothing. */
  connect(nets: readonly Net[], sources: readonly Net[]): void {
    for (const [at, net] of nets.entries()) {
      if (net < 2) continue;
      const source = Math.max(0, sources[at] ?? 0);
      this.#words[net] = this.#words[source];
      this.#bits[net] = this.#bits[source] ?? 0;
    }
  }

  read(nets: readonly Net[]): Wide {
    return chunks(nets, WORD_BITS).map((part) => this.word(part));
  }

  /** Up to 64 nets, gathered by runs: of neighbouring bits, or of one bit repeated. */
  word(nets: readonly Net[]): Word {
    const w = this.#w;
    const wordAt = (at: number): Word => this.#words[Math.max(0, nets[at] ?? 0)] ?? w.zero;
    const bitAt = (at: number): number => this.#bits[nets[at] ?? 0] ?? 0;
    const runs: Word[] = [];
    let constant = 0n;
    for (let at = 0, length = 1; at < nets.length; at += length) {
      const word = wordAt(at);
      const bit = bitAt(at);
      const stride = wordAt(at + 1) === word && bitAt(at + 1) === bit ? 0 : 1;
      length = 1;
      while (
        at + length < nets.length &&
        wordAt(at + length) === word &&
        bitAt(at + length) === bit + stride * length
      ) {
        length++;
      }
      if (word.value !== undefined) {
        if (word.value) constant |= ones(length) << BigInt(at);
        continue;
      }
      const lowered = w.apply("shr", word, bit);
      const run = stride ? lowered : w.apply("sub", w.zero, w.low(lowered, 1));
      runs.push(w.apply("shl", at + length === WORD_BITS ? run : w.low(run, length), at));
    }
    return w.apply("or", w.reduce("or", runs), constant);
  }
}
