// Expressions on unsigned 64-bit words. Equal ones are shared, and constant ones are worked out.
import { NetlistRefusal } from "./netlist.ts";

export const WORD_BITS = 64;
export const WORD_BYTES = 8;

const shiftOf = (amount: bigint): bigint => amount & 63n;

/** As WASM defines them. A divisor must not be zero. */
const FOLD = {
  and: (a, b) => a & b,
  or: (a, b) => a | b,
  xor: (a, b) => a ^ b,
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: (a, b) => a * b,
  div: (a, b) => a / b,
  rem: (a, b) => a % b,
  shl: (a, b) => a << shiftOf(b),
  shr: (a, b) => a >> shiftOf(b),
  rotl: (a, b) => (a << b) | (a >> (64n - b)),
  eq: (a, b) => BigInt(a === b),
  ne: (a, b) => BigInt(a !== b),
  lt: (a, b) => BigInt(a < b),
} satisfies Record<string, (a: bigint, b: bigint) => bigint>;

export type Binary = keyof typeof FOLD;
const COMMUTES = new Set(["and", "or", "xor", "add", "mul", "eq", "ne"]);

export interface Word {
  readonly id: number;
  readonly op: Binary | "constant" | "load" | "select" | "popcnt";
  readonly args: readonly Word[];
  /** A constant's value. */
  readonly value?: bigint;
  /** A load reads this byte address, plus its argument if it has one. */
  readonly address: number;
  /** All bits from this one up are zero. */
  readonly bits: number;
}

export const ones = (count: number): bigint => (1n << BigInt(count)) - 1n;
const bitLength = (value: bigint): number => (value ? value.toString(2).length : 0);

function bitsOf(op: Binary, a: Word, b: Word): number {
  const amount = b.value === undefined ? undefined : Number(shiftOf(b.value));
  switch (op) {
    case "and":
    case "rem":
      return Math.min(a.bits, b.bits);
    case "or":
    case "xor":
      return Math.max(a.bits, b.bits);
    case "add":
      return Math.max(a.bits, b.bits) + 1;
    case "mul":
      return a.bits + b.bits;
    case "div":
      return a.bits;
    case "shl":
      return a.bits + (amount ?? WORD_BITS);
    case "shr":
      return a.bits - (amount ?? 0);
    case "sub":
    case "rotl":
      return WORD_BITS;
    default:
      return 1;
  }
}

export class Words {
  readonly #known = new Map<string, Word>();
  readonly #limit: number;
  readonly zero: Word;
  readonly one: Word;

  constructor(limit: number) {
    this.#limit = limit;
    this.zero = this.constant(0);
    this.one = this.constant(1);
  }

  get count(): number {
    return this.#known.size;
  }

  constant(number: bigint | number): Word {
    const value = BigInt.asUintN(WORD_BITS, BigInt(number));
    const key = String(value);
    return this.#known.get(key) ?? this.#add(key, "constant", [], bitLength(value), 0, value);
  }

  load(address: number, bits: number, offset?: Word): Word {
    if (offset?.value !== undefined) return this.load(address + Number(offset.value), bits);
    const key = `@${address} ${offset?.id}`;
    return this.#known.get(key) ?? this.#add(key, "load", offset ? [offset] : [], bits, address);
  }

  apply(op: Binary, a: Word, operand: Word | number | bigint): Word {
    const b = typeof operand === "object" ? operand : this.constant(operand);
    if (a.value !== undefined && b.value !== undefined) {
      return this.constant(FOLD[op](a.value, b.value));
    }
    if (a.value !== undefined && COMMUTES.has(op)) return this.apply(op, b, a);
    return this.#simplify(op, a, b) ?? this.#make(op, [a, b], bitsOf(op, a, b));
  }

  /** `yes` if `condition` is not zero. */
  select(condition: Word, yes: Word, no: Word): Word {
    if (condition.value !== undefined) return condition.value ? yes : no;
    if (yes === no) return yes;
    if (yes === this.one && no === this.zero) return this.apply("ne", condition, 0);
    return this.#make("select", [yes, no, condition], Math.max(yes.bits, no.bits));
  }

  parity(a: Word): Word {
    if (a.value !== undefined)
      return this.constant((a.value.toString(2).split("1").length % 2) ^ 1);
    return a.bits === 1 ? a : this.low(this.#make("popcnt", [a], 7), 1);
  }

  low(a: Word, bits: number): Word {
    return a.bits <= bits ? a : this.apply("and", a, ones(bits));
  }

  not(flag: Word): Word {
    return this.apply("eq", flag, 0);
  }

  /** Combines words two at a time, so that the result waits on few steps. */
  reduce(op: Binary, words: readonly Word[]): Word {
    if (words.length < 2) return words[0] ?? this.zero;
    const half = words.length >> 1;
    return this.apply(
      op,
      this.reduce(op, words.slice(0, half)),
      this.reduce(op, words.slice(half)),
    );
  }

  #simplify(op: Binary, a: Word, b: Word): Word | undefined {
    if (op === "or") {
      const [left, right] = a.op === "shl" ? [a, b] : [b, a];
      const [word, up] = left.args;
      const down = right.args[1]?.value;
      const isPair = left.op === "shl" && right.op === "shr" && word === right.args[0];
      if (isPair && word && up?.value && down && up.value + down === 64n) {
        return this.apply("rotl", word, up);
      }
    }
    if (a === this.zero && /^(shl|shr|div|rem)$/.test(op)) return a;
    if (b.value === undefined) return undefined;
    if (b === this.zero && /^(or|xor|add|sub|shl|shr)$/.test(op)) return a;
    if (b === this.zero && /^(and|mul|lt)$/.test(op)) return b;
    if (b === this.one && (op === "mul" || op === "div")) return a;
    if (op === "and" && !(ones(a.bits) & ~b.value)) return a;
    if (op === "and" && !(ones(a.bits) & b.value)) return this.zero;
    if (op === "lt" && b.bits > a.bits) return this.one;
    if ((op === "eq" || op === "ne") && b.bits > a.bits) return this.constant(Number(op === "ne"));
    if (a.bits === 1 && ((op === "ne" && !b.value) || (op === "eq" && b.value))) return a;
    return undefined;
  }

  #make(op: Word["op"], args: Word[], bits: number): Word {
    if (bits <= 0) return this.zero;
    const key = `${op} ${args[0]?.id} ${args[1]?.id} ${args[2]?.id}`;
    return this.#known.get(key) ?? this.#add(key, op, args, Math.min(bits, WORD_BITS));
  }

  #add(key: string, op: Word["op"], args: Word[], bits: number, address = 0, value?: bigint): Word {
    if (this.count >= this.#limit) {
      throw new NetlistRefusal(
        "size",
        `more than ${this.#limit.toLocaleString("en")} word operations`,
      );
    }
    const word = { id: this.count, op, args, value, address, bits };
    this.#known.set(key, word);
    return word;
  }
}
