// Seeded declarations of scalars, arrays and structs, with the pragmas that split arrays.
import { sumBy } from "es-toolkit";
import type { Dice } from "./dice.ts";
import { AP_TYPES, C_TYPES, type IntegerType, literal } from "./integer-types.ts";
import { sizeOf } from "./program.ts";
import type { Scope, Variable } from "./scope.ts";

const SIZES = [1, 2, 3, 4, 4, 5, 6, 8, 8, 8, 12, 16, 16, 20];

const brackets = (dimensions: number[]): string => dimensions.map((size) => `[${size}]`).join("");
const blanks = (dimensions: number[]): string => "[]".repeat(dimensions.length);

export class Declarations {
  readonly #dice: Dice;
  readonly #usesAp: boolean;
  /** By struct, its scalars and arrays at any depth. */
  readonly #members = new Map<string, Variable[]>();
  #names = 0;

  constructor(dice: Dice, usesAp: boolean) {
    this.#dice = dice;
    this.#usesAp = usesAp;
  }

  get structs(): string[] {
    return [...this.#members.keys()];
  }

  name(prefix: string): string {
    return `${prefix}${this.#names++}`;
  }

  type(): IntegerType {
    return this.#dice.pick(this.#usesAp && this.#dice.oneIn(2) ? AP_TYPES : C_TYPES);
  }

  dimensions(): number[] {
    const dice = this.#dice;
    return dice.oneIn(4) ? [dice.between(2, 4), dice.between(2, 5)] : [dice.pick(SIZES)];
  }

  /** Adds a variable to the scope, and gives its declarator. */
  declare(scope: Scope, name: string, variable: Omit<Variable, "text">): string {
    scope.variables.push({ ...variable, text: name + blanks(variable.dimensions) });
    const qualifier = variable.isConstant ? "const " : "";
    return `${qualifier}${variable.type.name} ${name}${brackets(variable.dimensions)}`;
  }

  declareStruct(scope: Scope, name: string, struct: string, dimensions: number[] = []): string {
    const text = name + blanks(dimensions);
    scope.structs.push({ text, struct, dimensions });
    for (const member of this.#members.get(struct) ?? []) {
      const all = [...dimensions, ...member.dimensions];
      scope.variables.push({ ...member, text: `${text}.${member.text}`, dimensions: all });
    }
    return `${struct} ${name}${brackets(dimensions)}`;
  }

  /** Plain C types only: AMD's ap_int is not zeroed by an empty initialiser. */
  defineStruct(): string {
    const dice = this.#dice;
    const inside: Scope = { variables: [], structs: [], streams: [], pureFunctions: [] };
    const members = Array.from({ length: dice.between(1, 3) }, () => {
      const name = this.name("m");
      const dimensions = dice.oneIn(4) ? [dice.between(2, 4)] : [];
      return this.structs.length && dice.oneIn(3)
        ? this.declareStruct(inside, name, dice.pick(this.structs))
        : this.declare(inside, name, { type: dice.pick(C_TYPES), dimensions });
    });
    const struct = this.name("S");
    this.#members.set(struct, inside.variables);
    return `struct ${struct} { ${members.join("; ")}; };`;
  }

  /** May stop short, which leaves zeros. */
  initialiser(type: IntegerType, dimensions: number[], value?: () => string): string {
    const next = value ?? (() => literal(type, this.#dice.bits(type.width)));
    if (!dimensions.length) return next();
    const size = sizeOf(dimensions);
    const length = type.isAp || this.#dice.oneIn(2) ? size : this.#dice.below(Math.min(size, 4));
    return `{${Array.from({ length }, next).join(", ")}}`;
  }

  /** Without inner braces, so the numbers fill the scalars in order. Each type holds 0 and 1. */
  structInitialiser(struct: string, dimensions: number[]): string {
    const members = this.#members.get(struct) ?? [];
    const each = sumBy(members, (member) => sizeOf(member.dimensions));
    const length = this.#dice.between(0, each * sizeOf(dimensions));
    return `{${Array.from({ length }, () => this.#dice.below(2)).join(", ")}}`;
  }

  partition(name: string, dimensions: number[]): string {
    const dice = this.#dice;
    const dimension = dice.below(dimensions.length);
    const size = dimensions[dimension] ?? 1;
    const kind = size < 2 ? "complete" : dice.pick(["complete", "cyclic", "cyclic", "block"]);
    const factor = kind === "complete" ? "" : ` factor=${dice.between(2, Math.min(size, 4))}`;
    const all = kind === "complete" && dimensions.length > 1 && dice.oneIn(2);
    const dim = dimension || all || dice.oneIn(2) ? ` dim=${all ? 0 : dimension + 1}` : "";
    return `#pragma HLS ARRAY_PARTITION variable=${name} ${dice.pick(["", "type="])}${kind}${factor}${dim}`;
  }
}
