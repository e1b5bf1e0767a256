// Microcode's text to statements. docs/core-microcode.md describes the language.
import { InputError } from "../../base/errors.ts";

export type Expression =
  | { kind: "number"; value: number }
  | Reference
  | { kind: "call"; name: string; args: Expression[] }
  | { kind: "binary"; operator: string; left: Expression; right: Expression };

export interface Reference {
  kind: "name";
  name: string;
  indices: Expression[];
}

/** A string of `size` bytes, or `count` of them, or a record of parts. */
export type Declaration = { name: string } & (
  | { size: Expression; count?: Expression }
  | { parts: Declaration[] }
);

export interface Place {
  file: string;
  line: number;
}

const MARKERS = ["start", "attempt", "rejected", "again"] as const;

type Form =
  | { kind: "set"; name: string; values: [string, Expression][] }
  | { kind: "command"; name: string; number: Expression }
  | { kind: "define"; name: string; parameters: string[] }
  | { kind: "for"; name: string; limit: Expression }
  | { kind: "if" | "unless"; condition: Expression }
  | { kind: "bytes"; declarations: Declaration[] }
  | { kind: "keep"; names: string[] }
  | { kind: "receive" | "reply"; values: Expression[] }
  | { kind: (typeof MARKERS)[number] }
  | { kind: "assign"; targets: Reference[]; value: Expression; fault?: string };

export type Statement = Form & Place & { step?: string; body: Statement[] };

const HAS_BODY = new Set(["command", "define", "for", "if", "unless"]);
const PRECEDENCE = [["or"], ["and"], ["==", "<"], ["+", "-"], ["*", "/"]];
const NAME = /^[A-Za-z_][\w.']*$/;

/** An error whose message begins with its file and line. */
class PlacedError extends InputError {}

/** Gives an InputError this place, unless it already has one from further in. */
export function atPlace<Result>({ file, line }: Place, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof InputError) || error instanceof PlacedError) throw error;
    throw new PlacedError(`${file}:${line}: ${error.message}`);
  }
}

class Line {
  readonly #tokens: string[];

  constructor(text: string) {
    this.#tokens = text.match(/(?<=^set +)[\w-]+|[A-Za-z_][\w.']*|\d+|[+=]=|\S/g) ?? [];
  }

  read(): Form {
    const form = this.#form();
    if (this.#tokens.length) throw this.#unexpected("the end of the line");
    return form;
  }

  #form(): Form {
    const marker = MARKERS.find((word) => this.#takes(word));
    if (marker) return { kind: marker };
    if (this.#takes("set")) {
      const name = this.#tokens.shift() ?? "";
      const value = (): [string, Expression] => [this.#name(), this.#after("=")];
      return { kind: "set", name, values: this.#expect(":").#list(value) };
    }
    if (this.#takes("command"))
      return { kind: "command", name: this.#name(), number: this.#after(":") };
    if (this.#takes("define")) {
      const name = this.#name();
      return { kind: "define", name, parameters: this.#expect("(").#closed(() => this.#name()) };
    }
    if (this.#takes("for")) return { kind: "for", name: this.#name(), limit: this.#after("<") };
    for (const kind of ["if", "unless"] as const)
      if (this.#takes(kind)) return { kind, condition: this.#expression() };
    if (this.#takes("bytes"))
      return { kind: "bytes", declarations: this.#list(() => this.#declaration()) };
    if (this.#takes("keep")) return { kind: "keep", names: this.#list(() => this.#name()) };
    for (const kind of ["receive", "reply"] as const) {
      if (this.#takes(kind))
        return { kind, values: this.#tokens.length ? this.#list(() => this.#expression()) : [] };
    }
    return this.#assignment();
  }

  /** A call on its own is an assignment to nothing. */
  #assignment(): Form {
    const targets = this.#tokens[1] === "(" ? [] : this.#list(() => this.#reference(this.#name()));
    const value = this.#assignedValue(targets[0]);
    const fault = this.#takes("else") ? this.#name() : undefined;
    return { kind: "assign", targets, value, fault };
  }

  #assignedValue(target: Reference | undefined): Expression {
    if (!target) return this.#expression();
    if (!this.#takes("+=")) return this.#after("=");
    return { kind: "binary", operator: "+", left: target, right: this.#expression() };
  }

  #declaration(): Declaration {
    const name = this.#name();
    if (this.#takes("(")) return { name, parts: this.#closed(() => this.#declaration()) };
    const [count] = this.#reference(name).indices;
    return { name, count, size: this.#after(":") };
  }

  #expression(level = 0): Expression {
    const operators = PRECEDENCE[level];
    if (!operators) return this.#operand();
    let left = this.#expression(level + 1);
    for (;;) {
      const operator = operators.find((token) => this.#takes(token));
      if (!operator) return left;
      left = { kind: "binary", operator, left, right: this.#expression(level + 1) };
    }
  }

  #operand(): Expression {
    if (/^\d/.test(this.#tokens[0] ?? ""))
      return { kind: "number", value: Number(this.#tokens.shift()) };
    if (this.#takes("(")) {
      const inner = this.#expression();
      this.#expect(")");
      return inner;
    }
    const name = this.#name();
    if (!this.#takes("(")) return this.#reference(name);
    return { kind: "call", name, args: this.#closed(() => this.#expression()) };
  }

  #reference(name: string): Reference {
    const indices: Expression[] = [];
    while (this.#takes("[")) {
      indices.push(this.#expression());
      this.#expect("]");
    }
    return { kind: "name", name, indices };
  }

  #list<Item>(item: () => Item): Item[] {
    const items = [item()];
    while (this.#takes(",")) items.push(item());
    return items;
  }

  #closed<Item>(item: () => Item): Item[] {
    const items = this.#tokens[0] === ")" ? [] : this.#list(item);
    this.#expect(")");
    return items;
  }

  #after(token: string): Expression {
    return this.#expect(token).#expression();
  }

  #name(): string {
    if (!NAME.test(this.#tokens[0] ?? "")) throw this.#unexpected("a name");
    return this.#tokens.shift() ?? "";
  }

  #takes(token: string): boolean {
    return this.#tokens[0] === token && Boolean(this.#tokens.shift());
  }

  #expect(token: string): this {
    if (!this.#takes(token)) throw this.#unexpected(`“${token}”`);
    return this;
  }

  #unexpected(wanted: string): InputError {
    const [found] = this.#tokens;
    return new InputError(`expected ${wanted}, not ${found ? `“${found}”` : "the line's end"}`);
  }
}

export function parseMicrocode(file: string, source: string): Statement[] {
  const top: Statement[] = [];
  // The bodies that a line could still belong to. `outer` is the indent of the line that opened one.
  const open: { indent?: number; outer: number; body: Statement[] }[] = [{ outer: -1, body: top }];
  const lines = source.replace(/^\uFEFF/, "").split(/\r\n?|\n/);
  for (const [index, raw] of lines.entries()) {
    const [code = "", step] = (raw.split("#")[0] ?? "").split("@");
    if (!code.trim()) continue;
    const place = { file, line: index + 1 };
    const indent = code.length - code.trimStart().length;
    atPlace(place, () => {
      while (indent <= (open.at(-1)?.outer ?? -1)) open.pop();
      const block = open.at(-1) ?? { indent, body: top };
      block.indent ??= indent;
      if (indent !== block.indent) throw new InputError("its indent matches no line above it");
      const statement = { ...new Line(code.trim()).read(), ...place, step: step?.trim(), body: [] };
      block.body.push(statement);
      if (HAS_BODY.has(statement.kind)) open.push({ outer: indent, body: statement.body });
    });
  }
  return top;
}
