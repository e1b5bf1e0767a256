// What each of Yosys's combinational cells computes, as its manual's cell library defines it.
import { type Cell, chunks, flag, input, type Net, resized, UNKNOWN } from "./netlist.ts";
import type { NetValues } from "./nets.ts";
import type { Storage } from "./storage.ts";
import { type Wide, type WideMath, wordsFor } from "./wide.ts";
import type { Word, Words } from "./words.ts";

export interface Builder {
  w: Words;
  wide: WideMath;
  nets: NetValues;
  storage: Storage;
}

interface Operands extends Builder {
  cell: Cell;
  A: Net[];
  B: Net[];
  S: Net[];
  /** Of the result. */
  width: number;
  /** Whether every operand is signed. */
  signed: boolean;
  /** An operand at `width`, or at `to`. */
  sized(nets: Net[], to?: number): Wide;
}

type Rule = (operands: Operands) => Wide | Word;

function less({ wide, w, sized, signed, A, B }: Operands, left: Net[], right: Net[]): Word {
  const width = Math.max(A.length, B.length);
  const a = sized(left, width);
  const b = sized(right, width);
  if (!signed) return wide.less(a, b);
  const signsDiffer = w.apply("xor", wide.bit(a, width - 1), wide.bit(b, width - 1));
  return w.apply("xor", wide.less(a, b), signsDiffer);
}

function equal({ wide, sized, A, B }: Operands): Word {
  const width = Math.max(A.length, B.length);
  return wide.equal(sized(A, width), sized(B, width));
}

/** No simulated bit is ever x. */
const identical = (o: Operands): Word => ([...o.A, ...o.B].includes(UNKNOWN) ? o.w.zero : equal(o));

function divide(op: "div" | "rem", { w, wide, sized, signed, A, B, width }: Operands): Wide {
  const full = Math.max(A.length, B.length, width);
  const a = sized(A, full);
  const b = sized(B, full);
  const signOf = (x: Wide): Word => (signed ? wide.bit(x, full - 1) : w.zero);
  const size = (x: Wide): Wide => wide.negateIf(signOf(x), x, full);
  const isNegative = op === "rem" ? signOf(a) : w.apply("xor", signOf(a), signOf(b));
  return wide.negateIf(isNegative, wide.divide(op, size(a), size(b), full), full);
}

/** IEEE 1800, table 11-4: a negative power of anything but 1 and -1 is 0. */
function power({ w, wide, nets, cell, A, B, width }: Operands): Wide {
  const full = Math.max(A.length, width);
  const isSigned = flag(cell, "A_SIGNED");
  const base = nets.read(resized(A, full, isSigned));
  const exponent = nets.read(B);
  const one = wide.build(full, (at) => (at ? undefined : w.one));
  let result = one;
  for (let at = B.length - 1; at >= 0; at--) {
    result = wide.multiply(result, result, full);
    result = wide.select(wide.bit(exponent, at), wide.multiply(result, base, full), result);
  }
  if (!flag(cell, "B_SIGNED")) return result;
  const isMinusOne = isSigned ? w.not(wide.any(wide.invert(base, full))) : w.zero;
  const survives = w.apply("or", wide.equal(base, one), isMinusOne);
  return wide.select(wide.bit(exponent, B.length - 1), wide.select(survives, result, []), result);
}

function shift(op: "shl" | "shr", o: Operands, fill: "zeros" | "sign" = "zeros"): Wide {
  const { wide, nets, cell, A, B, width } = o;
  const isSigned = flag(cell, "A_SIGNED") && cell.type !== "$shiftx";
  const full = Math.max(A.length, width);
  const a = nets.read(resized(A, full, isSigned));
  const amount = nets.read(B);
  if (fill === "sign" && isSigned) {
    const signs = nets.read(resized(A.slice(-1), full, true));
    return wide.bitwise("xor", wide.shift(op, wide.bitwise("xor", a, signs), amount, full), signs);
  }
  const shifted = wide.shift(op, a, amount, width);
  if (!cell.type.startsWith("$shift") || !flag(cell, "B_SIGNED")) return shifted;
  const back = wide.shift("shl", a, wide.sum("sub", [], amount, B.length), width);
  return wide.select(wide.bit(amount, B.length - 1), back, shifted);
}

/** A choice among constants becomes a table. */
function choose({ w, wide, nets, storage, A, S, width }: Operands): Wide {
  let choices = chunks(A, width).map((choice) => nets.read(choice));
  if (S.length > 2 && choices.flat().every(({ value }) => value !== undefined)) {
    const offset = w.apply("shl", nets.word(S), 3);
    return Array.from({ length: wordsFor(width) }, (_, at) => {
      const column = choices.map((choice) => choice[at] ?? w.zero);
      const bits = column.reduce((most, word) => Math.max(most, word.bits), 1);
      return w.load(storage.table(column.map(({ value = 0n }) => value)), bits, offset);
    });
  }
  for (const net of S) {
    const bit = nets.word([net]);
    choices = chunks(choices, 2).map(([no = [], yes = []]) => wide.select(bit, yes, no));
  }
  return choices[0] ?? [];
}

const any = (o: Operands, nets: Net[]): Word => o.wide.any(o.nets.read(nets));
const parity = ({ w, nets, A }: Operands): Word => w.parity(w.reduce("xor", nets.read(A)));
const bitwise = (op: "and" | "or" | "xor", o: Operands): Wide =>
  o.wide.bitwise(op, o.sized(o.A), o.sized(o.B));

export const RULES: Record<string, Rule> = {
  $pos: (o) => o.sized(o.A),
  $not: (o) => o.wide.invert(o.sized(o.A), o.width),
  $neg: (o) => o.wide.sum("sub", [], o.sized(o.A), o.width),
  $and: (o) => bitwise("and", o),
  $or: (o) => bitwise("or", o),
  $xor: (o) => bitwise("xor", o),
  $xnor: (o) => o.wide.invert(bitwise("xor", o), o.width),
  $reduce_and: (o) => o.wide.equal(o.nets.read(o.A), o.nets.read(o.A.map(() => 1))),
  $reduce_or: (o) => any(o, o.A),
  $reduce_bool: (o) => any(o, o.A),
  $reduce_xor: parity,
  $reduce_xnor: (o) => o.w.not(parity(o)),
  $logic_not: (o) => o.w.not(o.w.reduce("or", o.nets.read(o.A))),
  $logic_and: (o) => o.w.apply("and", any(o, o.A), any(o, o.B)),
  $logic_or: (o) => o.w.apply("or", any(o, o.A), any(o, o.B)),
  $eq: equal,
  $ne: (o) => o.w.not(equal(o)),
  $eqx: identical,
  $nex: (o) => o.w.not(identical(o)),
  $lt: (o) => less(o, o.A, o.B),
  $gt: (o) => less(o, o.B, o.A),
  $le: (o) => o.w.not(less(o, o.B, o.A)),
  $ge: (o) => o.w.not(less(o, o.A, o.B)),
  $add: (o) => o.wide.sum("add", o.sized(o.A), o.sized(o.B), o.width),
  $sub: (o) => o.wide.sum("sub", o.sized(o.A), o.sized(o.B), o.width),
  $mul: (o) => o.wide.multiply(o.sized(o.A), o.sized(o.B), o.width),
  $div: (o) => divide("div", o),
  $mod: (o) => divide("rem", o),
  $pow: power,
  $shl: (o) => shift("shl", o),
  $sshl: (o) => shift("shl", o),
  $shr: (o) => shift("shr", o),
  $sshr: (o) => shift("shr", o, "sign"),
  $shift: (o) => shift("shr", o),
  $shiftx: (o) => shift("shr", o),
  $mux: ({ wide, nets, A, B, S }) => wide.select(nets.word(S), nets.read(B), nets.read(A)),
  // Yosys lists a case's items last first, so the highest select wins if `unique` was untrue.
  $pmux: ({ wide, nets, A, B, S, width }) =>
    chunks(B, width).reduce(
      (others, choice, at) =>
        wide.select(nets.word(S.slice(at, at + 1)), nets.read(choice), others),
      nets.read(A),
    ),
  $bmux: choose,
  $bwmux({ wide, nets, A, B, S }) {
    const changes = wide.bitwise("xor", nets.read(A), nets.read(B));
    return wide.bitwise("xor", nets.read(A), wide.bitwise("and", changes, nets.read(S)));
  },
};

/** Gives the cell's output nets their values. Returns false for a type that has no rule. */
export function buildCell(builder: Builder, cell: Cell): boolean {
  const { w, wide, nets } = builder;
  const A = input(cell, "A");
  const B = input(cell, "B");
  const S = input(cell, "S");
  const width = cell.output.length;
  if (cell.type === "$buf") {
    nets.connect(cell.output, A);
    return true;
  }
  if (cell.type === "$demux") {
    for (const [at, part] of chunks(cell.output, A.length).entries())
      nets.define(part, wide.select(w.apply("eq", nets.word(S), at), nets.read(A), []));
    return true;
  }
  const rule = RULES[cell.type];
  if (!rule) return false;
  const signed = flag(cell, "A_SIGNED") && (!cell.inputs.B || flag(cell, "B_SIGNED"));
  const sized = (operand: Net[], to = width): Wide => nets.read(resized(operand, to, signed));
  const result = rule({ ...builder, cell, A, B, S, width, signed, sized });
  const words = "op" in result ? [result] : result;
  nets.define(
    cell.output,
    wide.build(width, (at) => words[at]),
  );
  return true;
}
