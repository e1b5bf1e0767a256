// A seeded C++ program for HLS: structs, globals, functions, and a top function that uses them.
import { Declarations } from "./declarations.ts";
import { Dice } from "./dice.ts";
import { Expressions } from "./expressions.ts";
import { C_TYPES, type IntegerType, integerType } from "./integer-types.ts";
import { type Program, programFrom } from "./program.ts";
import { innerScope, type Scope, type Variable } from "./scope.ts";
import { type Context, MAX_RUNS, Statements } from "./statements.ts";

const WORD = integerType("uint64_t");
/** How often a function's own loops may run a statement. */
const FUNCTION_RUNS = 6;

class Generator {
  readonly #dice: Dice;
  readonly #declarations: Declarations;
  readonly #globals: Scope = { variables: [], structs: [], streams: [], pureFunctions: [] };
  readonly statements: Statements;

  constructor(dice: Dice, usesAp: boolean) {
    this.#dice = dice;
    this.#declarations = new Declarations(dice, usesAp);
    this.statements = new Statements(dice, this.#declarations);
  }

  lines(size: number): string[] {
    const some = (most: number, write: () => string | string[]) =>
      Array.from({ length: this.#dice.between(0, most) }, write).flat();
    return [
      ...some(2, () => this.#declarations.defineStruct()),
      ...some(2, () => this.#global()),
      ...some(1, () => this.#pureFunction(Math.ceil(size / 5))),
      ...some(2, () => this.#procedure(Math.ceil(size / 4))),
      ...this.#top(size),
    ];
  }

  #global(): string {
    const dice = this.#dice;
    const declarations = this.#declarations;
    const type = declarations.type();
    const isConstant = dice.oneIn(2);
    const dimensions = dice.oneIn(4) ? [] : declarations.dimensions();
    const name = declarations.name("g");
    if (declarations.structs.length && dice.oneIn(2)) {
      const struct = dice.pick(declarations.structs);
      const sizes = dice.oneIn(2) ? [3] : [];
      const declarator = declarations.declareStruct(this.#globals, name, struct, sizes);
      return `${declarator} = ${declarations.structInitialiser(struct, sizes)};`;
    }
    const declarator = declarations.declare(this.#globals, name, { type, dimensions, isConstant });
    return `${dice.pick(["static ", ""])}${declarator} = ${declarations.initialiser(type, dimensions)};`;
  }

  #context(
    scope: Scope,
    returns: IntegerType | string | undefined,
    rest: Partial<Context>,
  ): Context {
    const leave = (expressions: Expressions) =>
      `return ${typeof returns === "object" ? expressions.typed(returns, 2) : (returns ?? "")};`;
    const flags = { isInLoop: false, isPipelined: false, isPure: false };
    return { scope, leave, depth: 0, runs: 1, copies: 1, ...flags, ...rest };
  }

  #body(context: Context, size: number): string[] {
    const inline = this.#dice.pick([[], [], ["#pragma HLS INLINE"], ["#pragma HLS inline off"]]);
    const statements = this.statements.sequence(context, size);
    return [
      ...inline,
      ...statements,
      `  ${context.leave(new Expressions(this.#dice, context.scope))}`,
      "}",
    ];
  }

  #scalarParameter(scope: Scope, type = this.#declarations.type()): string {
    return this.#declarations.declare(scope, this.#declarations.name("x"), {
      type,
      dimensions: [],
    });
  }

  /** `mark` is `*` or `&`. */
  #indirectParameter(scope: Scope, type: IntegerType, mark: string): string {
    const name = this.#declarations.name("p");
    scope.variables.push({ text: mark === "*" ? `(*${name})` : name, type, dimensions: [] });
    return `${type.name}${mark} ${name}`;
  }

  #pureFunction(size: number): string[] {
    const dice = this.#dice;
    const scope = innerScope(this.#globals);
    scope.variables = scope.variables.filter(({ isConstant }) => isConstant);
    scope.structs = [];
    scope.variables.push({ text: "K", type: integerType("int"), dimensions: [], isConstant: true });
    const name = this.#declarations.name("f");
    const returns = dice.pick(C_TYPES);
    const parameters = [this.#declarations.type(), this.#declarations.type()];
    const list = parameters.map((type) => this.#scalarParameter(scope, type)).join(", ");
    const context = this.#context(scope, returns, {
      isPure: true,
      isPipelined: true,
      copies: 4,
      depth: 1,
    });
    const body = this.#body(context, size);
    for (const constant of [dice.below(9), -dice.below(99)]) {
      this.#globals.pureFunctions.push({ name: `${name}<${constant}>`, parameters });
    }
    return [`template <int K> ${returns.name} ${name}(${list}) {`, ...body];
  }

  /** Takes an array, a pointer or reference, and perhaps a struct. They may all overlap. */
  #procedure(size: number): string[] {
    const dice = this.#dice;
    const declarations = this.#declarations;
    const scope = innerScope(this.#globals);
    const name = declarations.name("f");
    const array = declarations.name("a");
    const length = dice.between(1, 4);
    const mark = dice.pick(["*", "&"]);
    // The template's own types could be any, so its body treats them as C's widest.
    const generic = { ...WORD, name: "T" };
    scope.variables.push({ text: `${array}[]`, type: generic, dimensions: [length] });
    const parameters = [
      `T* ${array}`,
      this.#indirectParameter(scope, { ...generic, name: "U" }, mark),
    ];
    const struct =
      declarations.structs.length && dice.oneIn(2) ? dice.pick(declarations.structs) : undefined;
    const copy = declarations.name("s");
    const hasFixedLoops = dice.oneIn(2);
    if (struct) {
      parameters.push(
        declarations.declareStruct(scope, copy, struct).replace(" ", dice.pick([" ", "& "])),
      );
    }
    const walk = dice.oneIn(2)
      ? [
          `  for (T* at = ${array}; at != ${array} + ${length};) { T was = *at; *at++ = ~(uint64_t)was; }`,
        ]
      : [];
    const limits = {
      runs: MAX_RUNS / FUNCTION_RUNS,
      copies: 4,
      isPipelined: hasFixedLoops,
      depth: 1,
    };
    const body = this.#body(this.#context(scope, struct && copy, limits), size);

    const isPlain = ({ type, isConstant }: Variable) =>
      !isConstant && !type.isAp && type.width > 1 && (!type.isSigned || type.width < 32);
    this.statements.procedures.push((expressions, context) => {
      if (context.isPure || context.copies > 4 || (context.isPipelined && !hasFixedLoops))
        return undefined;
      const holder = expressions.variable(
        (each) =>
          isPlain(each) && each.text.endsWith("[]") && (each.dimensions.at(-1) ?? 0) >= length,
      );
      const scalar = expressions.variable(isPlain);
      const whole = context.scope.structs.findLast((each) => each.struct === struct);
      if (!holder || !scalar || (struct && !whole)) return undefined;
      const dimensions = holder.dimensions.with(-1, (holder.dimensions.at(-1) ?? 0) - length + 1);
      const passed = [
        `&${expressions.element({ ...holder, dimensions })}`,
        (mark === "*" ? "&" : "") + expressions.element(scalar),
        ...(whole ? [expressions.element(whole)] : []),
      ];
      const call = `${name}(${passed.join(", ")});`;
      if (!struct) return call;
      return `${declarations.declareStruct(context.scope, declarations.name("s"), struct)} = ${call}`;
    });
    return [
      `template <class T, class U> ${struct ?? "void"} ${name}(${parameters.join(", ")}) {`,
      ...body.toSpliced(Number(body[0]?.startsWith("#")), 0, ...walk),
    ];
  }

  #top(size: number): string[] {
    const dice = this.#dice;
    const declarations = this.#declarations;
    const scope: Scope = { ...innerScope(this.#globals), streams: [] };
    const pragmas: string[] = [];
    const array = () => {
      const name = declarations.name("a");
      const dimensions = declarations.dimensions();
      if (dimensions.length === 1 && dice.oneIn(3))
        pragmas.push(declarations.partition(name, dimensions));
      return declarations.declare(scope, name, {
        type: declarations.type(),
        dimensions,
        isConstant: dice.oneIn(5),
      });
    };
    const stream = (isInput: boolean) => {
      const name = declarations.name(isInput ? "in" : "out");
      const type = declarations.type();
      scope.streams.push({ name, type, isInput });
      return `hls::stream<${type.name}>& ${name}`;
    };
    const parameters = [
      this.#scalarParameter(scope),
      array(),
      ...Array.from({ length: dice.below(5) }, () =>
        dice.run(
          array,
          () => this.#scalarParameter(scope),
          () => this.#indirectParameter(scope, declarations.type(), dice.pick(["*", "&"])),
          () => stream(true),
          () => stream(false),
        ),
      ),
    ];
    const returnType = () => (dice.oneIn(4) ? declarations.type() : WORD);
    const returns = dice.oneIn(5) ? undefined : returnType();
    const statements = this.statements.sequence(this.#context(scope, returns, {}), size);
    // Some of everything goes into the result, so that little of the program is dead.
    const expressions = new Expressions(dice, scope);
    const digest = scope.variables
      .slice(-12)
      .map((each) => `sum = 3 * sum + (uint64_t)${expressions.element(each)};`);
    return [
      `${returns?.name ?? "void"} top(${parameters.join(", ")}) {`,
      ...pragmas,
      ...statements,
      ...(returns
        ? ["uint64_t sum = 0;", ...digest, "return sum;"].map((line) => `  ${line}`)
        : []),
      "}",
    ];
  }
}

/** One in three uses ap_int. */
export function randomProgram(seed: number, size = 3 + (seed % 14)): Program {
  const usesAp = seed % 3 === 0;
  const generator = new Generator(new Dice(seed), usesAp);
  const headers = ["cstdint", "hls_stream.h", ...(usesAp ? ["ap_int.h"] : [])];
  const lines = [...headers.map((name) => `#include <${name}>`), ...generator.lines(size)];
  return programFrom(
    `seed ${seed}`,
    `${lines.join("\n")}\n`,
    seed,
    generator.statements.streamReads + 1,
  );
}
