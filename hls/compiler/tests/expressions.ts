// Seeded C++ expressions that have no side effects and no undefined behaviour, whatever the values.
import { ApExpressions, type Place } from "./ap-expressions.ts";
import type { Dice } from "./dice.ts";
import { C_TYPES, type IntegerType, literal } from "./integer-types.ts";
import type { Scope, Variable } from "./scope.ts";

const DIVISORS = [1, 2, 3, 5, 7, 8, 10, 64, 100, 3329, 8380417, -2, -3, -16];

export class Expressions {
  readonly #dice: Dice;
  readonly #scope: Scope;
  readonly ap: ApExpressions;

  constructor(dice: Dice, scope: Scope) {
    this.#dice = dice;
    this.#scope = scope;
    this.ap = new ApExpressions(dice, {
      place: () => this.place(this.variable(({ type }) => type.isAp) as Variable),
      integer: () => this.integer(0),
    });
  }

  /** The later that one was declared, the likelier it is. */
  variable(fits: (variable: Variable) => boolean): Variable | undefined {
    const fitting = this.#scope.variables.filter(fits);
    if (!fitting.length) return undefined;
    return fitting[Math.max(this.#dice.below(fitting.length), this.#dice.below(fitting.length))];
  }

  /** Fills each `[]` with an index that is in bounds. */
  element({ text, dimensions }: Pick<Variable, "text" | "dimensions">, isSimple = false): string {
    const sizes = [...dimensions];
    return text.replaceAll("[]", () => `[${this.#index(sizes.shift() ?? 1, isSimple)}]`);
  }

  place(variable: Variable, isSimple = false): Place {
    return { text: this.element(variable, isSimple), type: variable.type };
  }

  typed(type: IntegerType, depth: number): string {
    return `${type.name}(${this.integer(depth)})`;
  }

  /** Of one of C's types. */
  integer(depth: number): string {
    const dice = this.#dice;
    if (depth <= 0) return dice.oneIn(6) ? this.#constant() : this.#read(false);
    if (dice.oneIn(3) && this.variable(({ type }) => type.isAp)) {
      return this.ap.integer(dice.below(Math.min(depth, 2) + 1));
    }
    const inner = () => this.integer(depth - 1 - dice.below(2));
    const width = dice.pick([32, 32, 64]);
    const operator = dice.pick([..."++--*"]);
    const wrapping = () => `((uint${width}_t)${inner()} ${operator} (uint${width}_t)${inner()})`;
    const amount = () => (dice.oneIn(2) ? dice.below(width) : `(${inner()} & ${width - 1})`);
    return dice.run(
      wrapping,
      wrapping,
      () => `(${inner()} ${dice.pick([..."&|^^"])} ${inner()})`,
      () => `(${inner()} ^ ${inner()})`,
      () => `((int16_t)${inner()} ${operator} (${dice.pick(["int16_t", "uint8_t"])})${inner()})`,
      () => `((int64_t)(int)${inner()} ${operator} (int)${inner()})`,
      () => `((uint${width}_t)${inner()} << ${amount()})`,
      () => `((${dice.pick(["u", ""])}int${width}_t)${inner()} >> ${amount()})`,
      () => `(${dice.pick([`~(int${width}_t)`, `-(uint${width}_t)`, "-(int8_t)"])}${inner()})`,
      () => `((${dice.pick(C_TYPES).name})${inner()})`,
      () => `(${this.condition(depth - 1)} ? ${inner()} : ${inner()})`,
      () => this.condition(depth),
      () => this.#division(inner()),
      () => this.#call(inner) ?? inner(),
    );
  }

  condition(depth: number): string {
    const dice = this.#dice;
    const value = () => this.integer(depth - 1);
    const comparison = () => `(${value()} ${dice.pick(["<", "<=", ">", ">="])} ${value()})`;
    const choices = [
      comparison,
      () => `((${value()} & 3) ${dice.pick(["==", "!="])} ${dice.below(4)})`,
      () => `(${dice.pick(["!", "!!"])}(${value()} & ${2 ** dice.below(3)}))`,
    ];
    const joined = () =>
      `(${this.condition(depth - 1)} ${dice.pick(["&&", "||"])} ${this.condition(depth - 1)})`;
    return dice.run(...choices, depth > 0 ? joined : comparison);
  }

  #constant(): string {
    const type = this.#dice.pick(C_TYPES);
    return this.#dice.oneIn(2)
      ? `${this.#dice.below(10)}`
      : literal(type, this.#dice.bits(type.width));
  }

  #read(isSimple: boolean): string {
    const variable = this.variable(() => true);
    if (!variable) return this.#constant();
    const { text, type } = this.place(variable, isSimple);
    return type.isAp ? `${text}.to_${type.isSigned ? "" : "u"}int64()` : text;
  }

  #division(dividend: string): string {
    const dice = this.#dice;
    const { name } = dice.pick(C_TYPES.filter(({ width }) => width > 1));
    const divisor = this.#read(true);
    const head = `(${name})${dividend} ${dice.pick(["/", "%"])}`;
    return dice.run(
      () => `(${head} ${dice.pick(DIVISORS)})`,
      () => `(${head} ${dice.pick(DIVISORS)})`,
      () => `(${head} (int(${divisor} & 63) + 1))`,
      // The hardware may divide by zero here, so long as it drops the result.
      () =>
        `((${name})${divisor} != 0 && (${name})${divisor} != -1 ? ${head} (${name})${divisor} : 1)`,
    );
  }

  #call(argument: () => string): string | undefined {
    if (!this.#scope.pureFunctions.length) return undefined;
    const { name, parameters } = this.#dice.pick(this.#scope.pureFunctions);
    return `${name}(${parameters.map((type) => `${type.name}(${argument()})`).join(", ")})`;
  }

  /** Mostly from loop counters, since those are the indices that a compiler reasons about. */
  #index(size: number, isSimple: boolean): string {
    const dice = this.#dice;
    const counter = this.variable(({ range }) => range !== undefined);
    const wrap = (text: string) =>
      size & (size - 1) || dice.oneIn(4)
        ? `unsigned(${text}) % ${size}`
        : `(${text}) & ${size - 1}`;
    if (counter?.range && !dice.oneIn(4)) {
      const second = dice.oneIn(3) ? this.variable(({ range }) => range !== undefined) : undefined;
      const scale = dice.pick([1, 1, 1, 1, 2, 3, -1]);
      const ends = counter.range.map((end) => end * scale);
      const low = Math.min(...ends) + (second?.range?.[0] ?? 0);
      const high = Math.max(...ends) + (second?.range?.[1] ?? 0);
      const sum = `${scale === 1 ? counter.text : `${scale} * int(${counter.text})`}${second ? ` + ${second.text}` : ""}`;
      if (high - low < size) return `${sum} + ${dice.between(-low, size - 1 - high)}`;
      return wrap(`${sum} + ${dice.below(3)}`);
    }
    return isSimple || dice.oneIn(2) ? `${dice.below(size)}` : wrap(this.#read(true));
  }
}
