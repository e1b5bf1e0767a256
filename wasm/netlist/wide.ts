// Unsigned arithmetic of any width, on lists of words, lowest first. Bits above a width are zero.
import { ones, WORD_BITS, type Word, type Words } from "./words.ts";

export type Wide = readonly Word[];

export const wordsFor = (width: number): number => Math.ceil(width / WORD_BITS);
/** How many of a value's bits are in its word number `at`. */
export const bitsIn = (width: number, at: number): number =>
  Math.min(WORD_BITS, width - WORD_BITS * at);

export class WideMath {
  readonly #w: Words;

  constructor(words: Words) {
    this.#w = words;
  }

  /** A value of `width` bits, from its words. */
  build(width: number, wordAt: (at: number) => Word | undefined): Wide {
    return Array.from({ length: wordsFor(width) }, (_, at) =>
      this.#w.low(wordAt(at) ?? this.#w.zero, bitsIn(width, at)),
    );
  }

  bit(a: Wide, at: number): Word {
    return this.#w.low(this.#w.apply("shr", this.#at(a, at >> 6), at & 63), 1);
  }

  bitwise(op: "and" | "or" | "xor", a: Wide, b: Wide): Wide {
    return a.map((word, at) => this.#w.apply(op, word, this.#at(b, at)));
  }

  invert(a: Wide, width: number): Wide {
    return a.map((word, at) => this.#w.apply("xor", word, ones(bitsIn(width, at))));
  }

  select(condition: Word, yes: Wide, no: Wide): Wide {
    return Array.from({ length: Math.max(yes.length, no.length) }, (_, at) =>
      this.#w.select(condition, this.#at(yes, at), this.#at(no, at)),
    );
  }

  any(a: Wide): Word {
    return this.#w.apply("ne", this.#w.reduce("or", a), 0);
  }

  equal(a: Wide, b: Wide): Word {
    if (a.length === 1) return this.#w.apply("eq", this.#at(a, 0), this.#at(b, 0));
    return this.#w.not(this.#w.reduce("or", this.bitwise("xor", a, b)));
  }

  less(a: Wide, b: Wide): Word {
    const w = this.#w;
    return a.reduce((below, x, at) => {
      const y = this.#at(b, at);
      return at ? w.select(w.apply("eq", x, y), below, w.apply("lt", x, y)) : w.apply("lt", x, y);
    }, w.zero);
  }

  sum(op: "add" | "sub", a: Wide, b: Wide, width: number): Wide {
    const w = this.#w;
    const wraps = (before: Word, after: Word): Word =>
      op === "add" ? w.apply("lt", after, before) : w.apply("lt", before, after);
    let carry = w.zero;
    return this.build(width, (at) => {
      const first = w.apply(op, this.#at(a, at), this.#at(b, at));
      const second = w.apply(op, first, carry);
      if (at + 1 < wordsFor(width)) {
        carry = w.apply("or", wraps(this.#at(a, at), first), wraps(first, second));
      }
      return second;
    });
  }

  negateIf(condition: Word, a: Wide, width: number): Wide {
    return this.select(condition, this.sum("sub", [], a, width), a);
  }

  /** Wide products go by 32-bit digits, whose products fit a word with two more digits added. */
  multiply(a: Wide, b: Wide, width: number): Wide {
    const w = this.#w;
    if (width <= WORD_BITS)
      return this.build(width, () => w.apply("mul", this.#at(a, 0), this.#at(b, 0)));
    const digitsOf = (x: Wide) => x.flatMap((word) => [w.low(word, 32), w.apply("shr", word, 32)]);
    const count = 2 * wordsFor(width);
    const others = digitsOf(b);
    const digits: Word[] = [];
    for (const [i, digit] of digitsOf(a).entries()) {
      let carry = w.zero;
      for (let at = i; at < count && digit !== w.zero; at++) {
        const product = w.apply("mul", digit, this.#at(others, at - i));
        const total = w.apply("add", w.apply("add", product, this.#at(digits, at)), carry);
        digits[at] = w.low(total, 32);
        carry = w.apply("shr", total, 32);
      }
    }
    return this.build(width, (at) =>
      w.apply("or", this.#at(digits, 2 * at), w.apply("shl", this.#at(digits, 2 * at + 1), 32)),
    );
  }

  /** Division by zero is x in Verilog, and 0 here. */
  divide(op: "div" | "rem", a: Wide, b: Wide, width: number): Wide {
    const w = this.#w;
    if ([...a.slice(1), ...b.slice(1)].every((word) => word === w.zero)) {
      const divisor = this.#at(b, 0);
      const result = w.apply(op, this.#at(a, 0), w.select(divisor, divisor, w.one));
      return this.build(width, (at) => (at ? undefined : w.select(divisor, result, w.zero)));
    }
    const quotient: Word[] = [];
    let rest: Wide = [];
    for (let at = width - 1; at >= 0; at--) {
      const doubled = this.#doubled(rest, wordsFor(width + 1));
      rest = this.bitwise("or", doubled, [this.bit(a, at)]);
      const fits = w.not(this.less(rest, b));
      rest = this.select(fits, this.sum("sub", rest, b, width + 1), rest);
      quotient[at >> 6] = w.apply("or", this.#at(quotient, at >> 6), w.apply("shl", fits, at & 63));
    }
    const result = this.select(this.any(b), op === "div" ? quotient : rest, []);
    return this.build(width, (at) => result[at]);
  }

  /** Zeros come in. Whole words move first, the largest step first, and then bits. */
  shift(op: "shl" | "shr", a: Wide, amount: Wide, width: number): Wide {
    const w = this.#w;
    const count = Math.max(a.length, wordsFor(width));
    const steps = Math.ceil(Math.log2(count));
    const low = this.#at(amount, 0);
    const direction = op === "shr" ? 1 : -1;
    let moved = this.#slide(a, 0, count);
    for (let step = steps - 1; step >= 0; step--) {
      const further = this.#slide(moved, direction * 2 ** step, count);
      moved = this.select(this.bit(amount, 6 + step), further, moved);
    }
    const bits = w.low(low, 6);
    const back = op === "shr" ? "shl" : "shr";
    const tooFar = w.reduce("or", [w.apply("shr", low, 6 + steps), ...amount.slice(1)]);
    return this.build(width, (at) => {
      // In two steps, because a shift by 64 would be a shift by 0.
      const neighbour = w.apply(back, this.#at(moved, at + direction), 1);
      const arriving = w.apply(back, neighbour, w.apply("xor", bits, 63));
      const word = w.apply("or", w.apply(op, this.#at(moved, at), bits), arriving);
      return w.select(tooFar, w.zero, word);
    });
  }

  /** Down by `words`, or up if that is negative. The result has `count` words. */
  #slide(a: Wide, words: number, count: number): Wide {
    return Array.from({ length: count }, (_, at) => this.#at(a, at + words));
  }

  #doubled(a: Wide, count: number): Wide {
    const w = this.#w;
    return Array.from({ length: count }, (_, at) =>
      w.apply("or", w.apply("shl", this.#at(a, at), 1), w.apply("shr", this.#at(a, at - 1), 63)),
    );
  }

  #at(a: Wide, at: number): Word {
    return a[at] ?? this.#w.zero;
  }
}
