// Seeded C++ statements: assignments, branches, loops with pragmas, calls and stream transfers.
import type { Declarations } from "./declarations.ts";
import type { Dice } from "./dice.ts";
import { Expressions } from "./expressions.ts";
import { type IntegerType, integerType } from "./integer-types.ts";
import { innerScope, type Scope, type Variable } from "./scope.ts";

export interface Context {
  scope: Scope;
  depth: number;
  /** How often a statement here can run in one call, and how many copies unrolling makes of it. */
  runs: number;
  copies: number;
  isInLoop: boolean;
  /** Every loop below a pipelined one is unrolled, so it needs a fixed bound. */
  isPipelined: boolean;
  isPure: boolean;
  /** Writes a return statement. */
  leave(expressions: Expressions): string;
}

/** Writes a call, if the scope has arguments for it. */
export type Procedure = (expressions: Expressions, context: Context) => string | undefined;

export const MAX_RUNS = 96;
const MAX_COPIES = 8;
const MAX_DEPTH = 3;

const indent = (lines: string[]): string[] =>
  lines.map((line) => (line.startsWith("#") ? line : `  ${line}`));

export class Statements {
  readonly procedures: Procedure[] = [];
  /** A bound on the words that one call takes from any stream. */
  streamReads = 0;
  readonly #dice: Dice;
  readonly #declarations: Declarations;

  constructor(dice: Dice, declarations: Declarations) {
    this.#dice = dice;
    this.#declarations = declarations;
  }

  /** About `size` statements, indented. What they declare joins the context's scope. */
  sequence(context: Context, size: number): string[] {
    const lines: string[] = [];
    for (let left = size; left > 0; ) {
      const nests =
        left > 1 && context.depth < MAX_DEPTH && this.#dice.below(5) >= 2 + context.depth / 2;
      const share = nests ? this.#dice.between(2, left) : 1;
      lines.push(...(nests ? this.#compound(context, share - 1) : this.#simple(context)));
      left -= share;
    }
    return indent(lines);
  }

  #block(context: Context, size: number): string[] {
    const scope = innerScope(context.scope);
    return this.sequence({ ...context, scope, depth: context.depth + 1 }, size);
  }

  #simple(context: Context): string[] {
    const dice = this.#dice;
    const expressions = new Expressions(dice, context.scope);
    const assign = () => this.#assignment(expressions);
    const line = dice.run<string | string[] | undefined>(
      ...Array<typeof assign>(5).fill(assign),
      () => this.#scalar(expressions, context),
      () => this.#aggregate(expressions, context),
      () => this.#transfer(expressions, context),
      () => this.#transfer(expressions, context),
      () => this.#structCopy(expressions, context),
      () => (this.procedures.length ? dice.pick(this.procedures)(expressions, context) : undefined),
      () => this.#jump(expressions, context),
    );
    return [line ?? assign() ?? this.#scalar(expressions, context)].flat();
  }

  #assignment(expressions: Expressions): string | undefined {
    const dice = this.#dice;
    const isWritable = ({ isConstant }: Variable) => !isConstant;
    const array = expressions.variable((each) => isWritable(each) && each.dimensions.length > 0);
    const variable = (dice.oneIn(2) && array) || expressions.variable(isWritable);
    if (!variable) return undefined;
    const { text, type } = expressions.place(variable);
    if (type.isAp) return expressions.ap.change({ text, type }, dice.below(3));
    const value = expressions.integer(dice.below(4));
    const wraps = type.width > 1 && (!type.isSigned || type.width < 32);
    return dice.run(
      () => `${text} = ${value};`,
      () => `${text} ${dice.pick([..."^^|"])}= ${value};`,
      () => `${text} ${dice.pick([..."++-*"])}= (uint64_t)${value};`,
      // Two elements of one array: a dependence, if this is in a loop.
      () => `${text} = (uint64_t)${expressions.element(variable)} + ${value};`,
      () =>
        wraps && dice.oneIn(2) ? `${text}${dice.pick(["++", "--"])};` : `${text} ^= ${value};`,
    );
  }

  #scalar(expressions: Expressions, { scope }: Context): string {
    const name = this.#declarations.name("v");
    const type = this.#declarations.type();
    const value = expressions.typed(type, this.#dice.below(4));
    return `${this.#declarations.declare(scope, name, { type, dimensions: [] })} = ${value};`;
  }

  #aggregate(
    expressions: Expressions,
    { scope, isPipelined, isPure, copies }: Context,
  ): string[] | undefined {
    const dice = this.#dice;
    const declarations = this.#declarations;
    const name = declarations.name("a");
    if (declarations.structs.length && dice.oneIn(2)) {
      const dimensions = dice.oneIn(3) && !isPipelined ? [dice.between(2, 4)] : [];
      const struct = dice.pick(declarations.structs);
      return [
        `${declarations.declareStruct(scope, name, struct, dimensions)} = ${declarations.structInitialiser(struct, dimensions)};`,
      ];
    }
    if (copies > 2) return undefined;
    const type = declarations.type();
    const isStatic = !isPure && dice.oneIn(3);
    const arrayDimensions = () => (isPipelined ? [dice.between(1, 4)] : declarations.dimensions());
    const dimensions = isStatic && dice.oneIn(3) ? [] : arrayDimensions();
    const value = isStatic || dice.oneIn(2) ? undefined : () => expressions.typed(type, 0);
    const initialiser = declarations.initialiser(type, dimensions, value);
    const declarator = declarations.declare(scope, name, {
      type,
      dimensions,
      isConstant: dice.oneIn(8),
    });
    return [
      `${isStatic ? "static " : ""}${declarator} = ${initialiser};`,
      ...(dimensions.length && dice.oneIn(2) ? [declarations.partition(name, dimensions)] : []),
    ];
  }

  #transfer(expressions: Expressions, { scope, runs }: Context): string | undefined {
    if (!scope.streams.length) return undefined;
    const { name, type, isInput } = this.#dice.pick(scope.streams);
    if (!isInput) {
      const value = expressions.typed(type, 2);
      return this.#dice.oneIn(2) ? `${name}.write(${value});` : `${name} << ${value};`;
    }
    this.streamReads += runs;
    const word = this.#declarations.name("w");
    const declarator = this.#declarations.declare(scope, word, { type, dimensions: [] });
    return declarator + (this.#dice.oneIn(3) ? `; ${name} >> ${word};` : ` = ${name}.read();`);
  }

  #structCopy(expressions: Expressions, { scope }: Context): string | undefined {
    if (!scope.structs.length) return undefined;
    const from = this.#dice.pick(scope.structs);
    const to = this.#dice.pick(scope.structs.filter(({ struct }) => struct === from.struct));
    const value = expressions.element(from);
    if (to !== from || to.dimensions.length) return `${expressions.element(to)} = ${value};`;
    const name = this.#declarations.name("s");
    return `${this.#declarations.declareStruct(scope, name, from.struct)} = ${value};`;
  }

  #jump(expressions: Expressions, { isInLoop, leave, depth }: Context): string | undefined {
    const dice = this.#dice;
    if (!isInLoop && !depth && !dice.oneIn(3)) return undefined;
    const jump =
      isInLoop && !dice.oneIn(4) ? dice.pick(["break;", "continue;"]) : leave(expressions);
    return `if (${expressions.condition(1)} && ${expressions.condition(0)}) ${jump}`;
  }

  #compound(context: Context, size: number): string[] {
    const dice = this.#dice;
    const expressions = new Expressions(dice, context.scope);
    const kind = dice.below(context.isInLoop ? 6 : 10);
    if (kind > 2) return this.#loop(expressions, context, size);
    if (kind === 0) {
      const cases = ["case 0:", "case 1: case 5:", "case 3:", "default:"].filter(
        () => !dice.oneIn(4),
      );
      const arm = (label: string) => [
        `${label} {`,
        ...this.#block(context, Math.ceil(size / 4)),
        dice.oneIn(4) ? "}" : "} break;",
      ];
      return [`switch ((int)(${expressions.integer(1)} & 7)) {`, ...cases.flatMap(arm), "}"];
    }
    const otherwise = dice.below(size);
    return [
      `if (${expressions.condition(dice.below(3))}) {`,
      ...this.#block(context, size - otherwise),
      ...(otherwise ? ["} else {", ...this.#block(context, otherwise)] : []),
      "}",
    ];
  }

  #loop(expressions: Expressions, context: Context, size: number): string[] {
    const dice = this.#dice;
    const isFixed = context.isPipelined || !dice.oneIn(3);
    const unrollsFully = context.isPipelined || (isFixed && dice.oneIn(5));
    const room = Math.floor(MAX_COPIES / context.copies);
    const most = Math.min(Math.floor(MAX_RUNS / context.runs), unrollsFully ? room : 12);
    const trips = dice.between(Math.min(most, dice.oneIn(10) ? 1 : 2), most);
    const factor =
      !unrollsFully && room > 1 && dice.oneIn(4) ? dice.between(2, Math.min(room, 4)) : 1;
    const pipelines = !unrollsFully && dice.oneIn(2);
    const pragmas = [
      pipelines && `PIPELINE${dice.pick(["", " II=1", " II=1", " II=2", " II = 3"])}`,
      !pipelines && !unrollsFully && dice.oneIn(3) && "PIPELINE off",
      unrollsFully && (!context.isPipelined || dice.oneIn(2)) && "UNROLL",
      factor > 1 && `unroll factor=${factor}`,
      !isFixed && dice.oneIn(4) && `LOOP_TRIPCOUNT min=0 max=${trips}`,
    ].flatMap((pragma) => (pragma ? [`#pragma HLS ${pragma}`] : []));

    const count = isFixed ? `${trips}` : `int(unsigned(${expressions.integer(1)}) % ${trips + 1})`;
    const { open, first, close, counter } = this.#loopForm(count, trips);
    const scope = innerScope(context.scope);
    scope.variables.push(counter);
    const inner = {
      ...context,
      scope,
      runs: context.runs * trips,
      copies: context.copies * (unrollsFully ? trips : factor),
      isInLoop: true,
      isPipelined: context.isPipelined || pipelines,
    };
    return [...open, ...pragmas, ...indent(first), ...this.#block(inner, size), close];
  }

  /** The lines around a body that runs `count` times, which is at most `trips`. */
  #loopForm(count: string, trips: number) {
    const dice = this.#dice;
    const i = this.#declarations.name("i");
    const n = this.#declarations.name("n");
    const from = dice.pick([0, 0, 0, 1, 3]);
    const step = dice.pick([1, 1, 1, 2, 3]);
    const label = dice.oneIn(3) ? `${this.#declarations.name("loop")}: ` : "";
    const form = (
      head: string,
      range: [number, number],
      type = "int",
      close = "}",
      first: string[] = [],
    ) => {
      const counter: Variable = {
        text: i,
        type: integerType(type) as IntegerType,
        dimensions: [],
        isConstant: true,
        range,
      };
      return {
        open: [`const int ${n} = ${count};`, ...`${head} {`.split("\n")],
        first,
        close,
        counter,
      };
    };
    const upward = () => {
      const type = dice.pick(["int", "int", "unsigned", "uint8_t", "int16_t", "uint64_t"]);
      const test = dice.pick(["<", "<", "!="]);
      const head = `for (${type} ${i} = ${from}; ${i} ${test} ${from} + ${step} * ${n}; ${i} += ${step})`;
      return form(label + head, [from, from + step * (trips - 1)], type);
    };
    return dice.run(
      upward,
      upward,
      () => form(`${label}for (int ${i} = 0; ${i} < ${n}; ${i}++)`, [0, trips - 1]),
      () => form(`${label}for (int ${i} = ${n} - 1; ${i} >= 0; --${i})`, [0, trips - 1]),
      () => form(`for (int ${i} = 1; ${i} < 1 << ${n}; ${i} <<= 1)`, [1, 2 ** (trips - 1)]),
      () => form(`int ${i} = ${n};\n${label}while (${i}-- > 0)`, [0, trips - 1]),
      () => form(`int ${i} = 0;\nwhile (${i} < ${n})`, [1, trips], "int", "}", [`${i}++;`]),
      () => form(`int ${i} = 0;\n${label}do`, [0, trips - 1], "int", `} while (++${i} < ${n});`),
    );
  }
}
