// Types and operands, read from one line of LLVM's IR.
import { arrayOf, asWideNumber, intShape, type Member, POINTER, type Shape } from "./shapes.ts";

export type Operand = { type: Shape; passing?: "byval" | "sret"; pointee?: Shape } & (
  | { kind: "local" | "global"; name: string }
  | { kind: "number"; value: bigint }
  | { kind: "aggregate"; elements: Operand[] }
  | { kind: "address"; over: Shape; operands: Operand[] }
  /** Zeros, or no value at all. */
  | { kind: "blank" }
  | { kind: "other" }
);

const TOKEN = /[%@c]?"[^"]*"|<\{|\}>|[%@!#]?[-\w.$+]+|\S/g;
const FLOAT_BITS: Record<string, number> = {
  half: 16,
  bfloat: 16,
  float: 32,
  double: 64,
  fp128: 128,
};
const TYPE_START = /^(i\d+|ptr|void|half|bfloat|float|double|fp128|[[{<]|<\{|%.*)$/;
const VALUE_START =
  /^([%@].*|-?\d.*|c".*|true|false|null|undef|poison|zeroinitializer|getelementptr|ptrtoint|inttoptr|[[{<,)]|<\{|)$/;
const CLOSERS: Record<string, string> = { "[": "]", "{": "}", "<{": "}>", "<": ">" };

function alignmentOf(shape: Shape): number {
  if (shape.kind === "array") return alignmentOf(shape.element);
  if (shape.kind !== "struct") return Math.min(shape.size, shape.size % 16 ? 8 : 16) || 1;
  return shape.name === "packed"
    ? 1
    : Math.max(1, ...shape.members.map((m) => alignmentOf(m.shape)));
}

function structOf(shapes: Shape[], isPacked: boolean): Shape {
  let end = 0;
  const aligned = (shape: Shape): number =>
    isPacked ? end : Math.ceil(end / alignmentOf(shape)) * alignmentOf(shape);
  const members = shapes.map((shape, at): Member => {
    const offset = aligned(shape);
    end = offset + shape.size;
    return { name: shapes.length > 1 ? String(at) : "", offset, shape };
  });
  const struct: Shape = { kind: "struct", size: 0, members, name: isPacked ? "packed" : undefined };
  return { ...struct, size: aligned(struct) };
}

export class Tokens {
  readonly #tokens: string[];
  readonly #namedType: (name: string) => Shape;
  #at = 0;

  constructor(line: string, namedType: (name: string) => Shape) {
    this.#tokens = line.match(TOKEN) ?? [];
    this.#namedType = namedType;
  }

  peek(ahead = 0): string {
    return this.#tokens[this.#at + ahead] ?? "";
  }

  next(): string {
    return this.#tokens[this.#at++] ?? "";
  }

  /** Passes over the next token only if it is this one. */
  take(token: string): boolean {
    if (this.peek() !== token) return false;
    this.#at++;
    return true;
  }

  /** Passes over the next token, whatever it is. The argument only tells the reader what to expect. */
  skip(_expected: string): void {
    this.#at++;
  }

  /** Items between commas, until `closer`. */
  list<T>(closer: string, item: () => T): T[] {
    const items: T[] = [];
    while (this.peek() && !this.take(closer))
      if (!this.take(",") && !this.take("...")) items.push(item());
    return items;
  }

  /** Passes over flags and attributes, but for those that say how a struct is passed. */
  #skipUntil(start: RegExp): Pick<Operand, "passing" | "pointee"> {
    let found = {};
    while (this.peek() && !start.test(this.peek())) {
      const word = this.next();
      if (word === "align") this.next();
      if (!this.take("(")) continue;
      if (word === "byval" || word === "sret")
        found = { passing: word, pointee: asWideNumber(this.type()) };
      this.list(")", () => this.next());
    }
    return found;
  }

  type(): Shape {
    this.#skipUntil(TYPE_START);
    const token = this.next();
    if (token === "ptr") return POINTER;
    if (token.startsWith("%")) return this.#namedType(token);
    if (/^i\d/.test(token)) return intShape(Number(token.slice(1)));
    if (token.endsWith("{"))
      return structOf(
        this.list(CLOSERS[token] ?? "", () => this.type()),
        token === "<{",
      );
    if (token === "[" || token === "<") {
      const count = Number(this.next());
      this.skip("x");
      const element = this.type();
      this.skip("]");
      return arrayOf(element, count);
    }
    const width = FLOAT_BITS[token] ?? 0;
    return { kind: width ? "float" : "void", size: width / 8, width };
  }

  operand(type = this.type()): Operand {
    const base = { type, ...this.#skipUntil(VALUE_START) };
    if (/^[,)]?$/.test(this.peek())) return { ...base, kind: "blank" };
    const token = this.next();
    const number = (value: bigint | string, of = type): Operand => ({
      type: of,
      kind: "number",
      value: BigInt(value),
    });
    if (/^[%@]/.test(token))
      return { ...base, kind: token[0] === "%" ? "local" : "global", name: token };
    if (type.kind === "int" && /^(true|false)$/.test(token))
      return number(BigInt(token === "true"));
    if (type.kind === "int" && /^-?\d+$/.test(token)) return number(token);
    if (/^(null|undef|poison|zeroinitializer)$/.test(token)) return { ...base, kind: "blank" };
    if (token.startsWith('c"')) {
      const elements = [...token.slice(2, -1).matchAll(/\\([\dA-F]{2})|\\?([\s\S])/g)].map(
        ([, hex, letter = ""]) =>
          number(hex ? `0x${hex}` : BigInt(letter.charCodeAt(0)), intShape(8)),
      );
      return { ...base, kind: "aggregate", elements };
    }
    const closer = CLOSERS[token];
    if (closer)
      return { ...base, kind: "aggregate", elements: this.list(closer, () => this.operand()) };
    if (token !== "getelementptr") return { ...base, kind: "other" };
    while (this.peek() && !this.take("("))
      if (this.next() === "inrange") this.list(")", () => this.next());
    return {
      ...base,
      kind: "address",
      over: this.type(),
      operands: this.list(")", () => this.operand()),
    };
  }
}
