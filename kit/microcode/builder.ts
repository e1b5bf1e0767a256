// Collects one command's instructions: a method for each thing that the units can do.
import { sumBy } from "es-toolkit";
import { InputError } from "../../base/errors.ts";
import type { Fields } from "./layout.ts";
import {
  type Bytes,
  expectKind,
  lanesOf,
  NOTHING,
  type Operation,
  type Origin,
  type Polynomial,
  type Stream,
  type Term,
  type Value,
} from "./values.ts";

type Emitted = Omit<Operation, keyof Origin>;

const STATE_LANES = 25;
const RATE_BYTES: Record<string, number> = { Rate9: 72, Rate17: 136, Rate21: 168 };

const TRANSFORMS = {
  Forward: { title: "NTT", factor: "Twiddles" },
  Inverse: { title: "Inverse NTT", factor: "Untwiddles" },
};

export class Builder {
  readonly operations: Operation[] = [];
  readonly isDsa: boolean;
  origin: Origin = { file: "", line: 0, bindings: "", condition: "Always" };
  /** What the statement's `else` names, until an instruction that can check takes it. */
  fault?: string;

  constructor(isDsa: boolean) {
    this.isDsa = isDsa;
  }

  emit(operation: Emitted): void {
    this.operations.push({ ...this.origin, ...operation });
  }

  takeFault(): string | undefined {
    const { fault } = this;
    this.fault = undefined;
    return fault;
  }

  move(action: string, bytes: Bytes, more: Partial<Emitted> = {}): void {
    const fields = { action, at: bytes.place, bytes: bytes.size, ...more.fields };
    this.emit({ unit: "Move", title: action, ...more, fields });
  }

  /** With no `outLanes`, the sponge goes on until the decoder has enough. */
  absorb({ rate, ending, parts }: Stream, outLanes = 0): void {
    const flat = parts.flatMap((part): Value[] => (part.kind === "strings" ? part.items : [part]));
    const nonceAt = flat.findIndex(({ kind }) => kind === "number" || kind === "kappa");
    const nonce = nonceAt < 0 ? [] : flat.splice(nonceAt);
    if (flat.length === 0) throw new InputError("a hash needs bytes or the message");
    if (ending === "Export") checkWholeBlocks(flat, RATE_BYTES[rate] ?? 0);
    for (const [index, part] of flat.entries()) {
      const isLast = index === flat.length - 1;
      const end = isLast ? { ending, out_lanes: outLanes, ...nonceFields(nonce) } : {};
      if (part.kind === "message") {
        if (!isLast || nonce.length) throw new InputError("the message must end its hash");
        this.emit({ unit: "Hash", title: "Absorb", fields: { is_message: true, rate, ...end } });
        continue;
      }
      const bytes = wholeLanes(expectKind("bytes", part));
      const source = { from: bytes.place, lanes: lanesOf(bytes.size) };
      const fields = { ...source, rate: bytes.isState ? "Rate25" : rate, ...end };
      this.emit({ unit: "Hash", title: "Absorb", fields, reads: [bytes] });
    }
  }

  squeeze(stream: Stream, targets: Bytes[]): void {
    const lanes = sumBy(targets, (target) => lanesOf(wholeLanes(target).size));
    if (stream.ending === "Export" && lanes !== STATE_LANES)
      throw new InputError("a sponge's state has 200 bytes");
    this.absorb(stream, lanes);
    for (const target of targets)
      this.move("Squeeze", target, { writes: [target], squeezes: true });
  }

  /** `bits` is for one coefficient, or for one candidate of a sampler that rejects. */
  decode(title: string, decoding: string, source: Value, bits: number): Polynomial {
    const rejects = /Uniform|Bounded|Ball/.test(decoding);
    const lanes = rejects ? 0 : 4 * bits;
    const result: Polynomial = { kind: "polynomial", home: "Decoded", slots: {} };
    const fields = { decoding, width: this.#wordBits(bits), lanes, fault: this.takeFault() };
    const common = { unit: "Decode", title, result } as const;
    if (rejects || source.kind === "stream") {
      this.absorb(expectKind("stream", source), lanes);
      this.emit({ ...common, fields: { ...fields, is_squeezed: true }, squeezes: true });
    } else {
      const bytes = sized(expectKind("bytes", source), 32 * bits);
      this.emit({ ...common, fields: { ...fields, from: bytes.place }, reads: [bytes] });
    }
    return result;
  }

  encode(title: string, fields: Fields, value?: Value, bits = 0, target?: Bytes): void {
    const polynomial = value && this.polynomial(value);
    // The encoder reads only what the lanes wrote.
    const encoded =
      polynomial?.home === "Decoded"
        ? this.#accumulate(undefined, { kind: "term", b: polynomial, factor: "Ones" }, false)
        : polynomial;
    const all = { width: this.#wordBits(bits), at: target?.place, ...fields };
    this.emit({ unit: "Encode", title, fields: all, encoded, writes: target && [target] });
  }

  transform(pass: "Forward" | "Inverse", value?: Value): Polynomial {
    const { title, factor } = TRANSFORMS[pass];
    return this.#pass(title, { pass, factor }, { b: this.polynomial(value) });
  }

  /** The number 0 is a sum with nothing in it yet. */
  add(left: Value, right: Value, subtracts: boolean): Polynomial {
    if (left.kind === "term" && right.kind !== "term" && !subtracts)
      return this.add(right, left, false);
    const a = left.kind === "number" && left.value === 0 ? undefined : this.polynomial(left);
    const term: Term =
      right.kind === "term" ? right : { kind: "term", b: this.polynomial(right), factor: "Ones" };
    return this.#accumulate(a, term, subtracts);
  }

  polynomial(value: Value = NOTHING): Polynomial {
    return value.kind === "term"
      ? this.#accumulate(undefined, value, false)
      : expectKind("polynomial", value);
  }

  #accumulate(a: Polynomial | undefined, { b, factor }: Term, subtracts: boolean): Polynomial {
    if (factor === "Scales") return this.#pass("Scale", { factor, subtracts }, { a, b });
    if (factor === "Ones") return this.#pass(a ? "Add" : "Copy", { factor, subtracts }, { a, b });
    const fields = { factor: "Stored", subtracts };
    if (this.isDsa) return this.#pass("Multiply", fields, { a, b, factor });
    // (b0 + b1 X)(f0 + f1 X) = b0 (f0, f1) + b1 (gamma f1, f0), modulo X^2 - gamma.
    factor.twisted ??= this.#pass("Twist", { factor: "Gammas", halves: "Swapped" }, { b: factor });
    const half = this.#pass("Multiply", { ...fields, halves: "Evens" }, { a, b, factor });
    const operands = { a: half, b, factor: factor.twisted };
    return this.#pass("Multiply", { ...fields, halves: "Odds" }, operands);
  }

  #pass(title: string, fields: Fields, operands: Pick<Operation, "a" | "b" | "factor">) {
    const result: Polynomial = { kind: "polynomial", slots: {} };
    this.emit({ unit: "Arithmetic", title, fields, ...operands, result });
    return result;
  }

  #wordBits(bits: number): number {
    return this.isDsa ? bits : 2 * bits;
  }
}

export function sized(bytes: Bytes, size: number): Bytes {
  if (bytes.size !== size) throw new InputError(`expected ${size} bytes, not ${bytes.size}`);
  return bytes;
}

export function wholeLanes(bytes: Bytes): Bytes {
  if (bytes.size % 8) throw new InputError(`${bytes.size} bytes are not whole lanes of 8`);
  return bytes;
}

function checkWholeBlocks(parts: Value[], rate: number): void {
  const strings = parts.map((part) => expectKind("bytes", part)).filter(({ isState }) => !isState);
  if (sumBy(strings, ({ size }) => size) % rate)
    throw new InputError(`a state can be taken only after whole blocks of ${rate} bytes`);
}

/** Each number is a byte, and kappa is two. */
function nonceFields(nonce: Value[]): Fields {
  const [first] = nonce;
  if (first?.kind === "kappa" && nonce.length === 1)
    return { nonce_bytes: 2, nonce_first: first.offset, adds_kappa: true };
  if (nonce.length > 2) throw new InputError("a hash can end with two numbers at most");
  const [nonce_first, nonce_second] = nonce.map((part) => expectKind("number", part).value);
  return { nonce_bytes: nonce.length, nonce_first, nonce_second };
}
