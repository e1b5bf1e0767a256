// LLVM's integer operations in terms of the few that the hardware has.
import { sumBy } from "es-toolkit";
import { bitLength, unsignedBits } from "../bits.ts";
import { isConstant, type Node, type PureOp } from "../design.ts";
import type { Graph } from "../graph.ts";

interface Division {
  quotient: Node;
  remainder: Node;
}

/** A multiplication by a reciprocal that is rounded up, which is exact for every dividend. */
function divideByConstant(graph: Graph, a: Node, divisor: bigint): Division {
  const places = bitLength(divisor - 1n);
  if (divisor === 1n << BigInt(places))
    return {
      quotient: graph.binary("lshr", a, places),
      remainder: graph.binary("and", a, divisor - 1n),
    };
  const bits = unsignedBits(a);
  const reciprocal = ((1n << BigInt(bits + places)) + divisor - 1n) / divisor;
  const product = graph.binary("mul", graph.resize(a, 2 * bits + places + 2), reciprocal);
  const quotient = graph.slice(product, bits + places, a.width);
  const rest = graph.binary("sub", a, graph.binary("mul", quotient, divisor));
  return { quotient, remainder: graph.resize(graph.resize(rest, places), a.width) };
}

/** Long division, a bit at a time. The scheduler spreads the steps over cycles. */
export function divideUnsigned(graph: Graph, a: Node, b: Node): Division {
  if (isConstant(b) && b.ones) return divideByConstant(graph, a, b.ones);
  const width = unsignedBits(b) + 2;
  const divisor = graph.resize(b, width);
  let quotient = graph.constant(0, a.width);
  let rest = graph.constant(0, width);
  const shiftedIn = (word: Node, bit: Node): Node =>
    graph.binary("or", graph.binary("shl", word, 1), graph.resize(bit, word.width));
  for (let bit = unsignedBits(a) - 1; bit >= 0; bit--) {
    const trial = shiftedIn(rest, graph.slice(a, bit, 1));
    const difference = graph.binary("sub", trial, divisor);
    const isShort = graph.slice(difference, width - 1, 1);
    rest = graph.select(isShort, trial, difference);
    quotient = shiftedIn(quotient, graph.not(isShort));
  }
  return { quotient, remainder: graph.resize(rest, a.width) };
}

const isNegative = (graph: Graph, a: Node): Node => graph.slice(a, a.width - 1, 1);
const negatedIf = (graph: Graph, condition: Node, a: Node): Node =>
  graph.select(condition, graph.binary("sub", graph.constant(0, a.width), a), a);

function magnitude(graph: Graph, a: Node): Node {
  return graph.resize(
    graph.resize(negatedIf(graph, isNegative(graph, a), a), a.signedBits),
    a.width,
  );
}

function divideSigned(graph: Graph, a: Node, b: Node): Division {
  const { quotient, remainder } = divideUnsigned(graph, magnitude(graph, a), magnitude(graph, b));
  const differ = graph.binary("xor", isNegative(graph, a), isNegative(graph, b));
  return {
    quotient: negatedIf(graph, differ, quotient),
    remainder: negatedIf(graph, isNegative(graph, a), remainder),
  };
}

export function binary(graph: Graph, opcode: string, a: Node, b: Node): Node {
  if (opcode === "udiv") return divideUnsigned(graph, a, b).quotient;
  if (opcode === "urem") return divideUnsigned(graph, a, b).remainder;
  if (opcode === "sdiv") return divideSigned(graph, a, b).quotient;
  if (opcode === "srem") return divideSigned(graph, a, b).remainder;
  return graph.binary(opcode as PureOp, a, b);
}

/** `how` is LLVM's name, such as `sge`. The hardware has only `==` and `<`. */
export function compare(graph: Graph, how: string, a: Node, b: Node): Node {
  if (how === "eq") return graph.binary("eq", a, b);
  if (how === "ne") return graph.not(graph.binary("eq", a, b));
  const less = how.startsWith("s") ? "slt" : "ult";
  if (how.endsWith("lt")) return graph.binary(less, a, b);
  if (how.endsWith("gt")) return graph.binary(less, b, a);
  if (how.endsWith("le")) return graph.not(graph.binary(less, b, a));
  return graph.not(graph.binary(less, a, b));
}

function balanced(graph: Graph, op: PureOp, terms: Node[]): Node {
  const half = terms.length >> 1;
  if (!half) return terms[0] as Node;
  return graph.binary(
    op,
    balanced(graph, op, terms.slice(0, half)),
    balanced(graph, op, terms.slice(half)),
  );
}

/** The pieces side by side, the first lowest. */
export function concatenate(graph: Graph, pieces: Node[]): Node {
  const width = sumBy(pieces, (piece) => piece.width);
  let low = 0;
  const placed = pieces.map((piece) => {
    low += piece.width;
    return graph.binary("shl", graph.resize(piece, width), low - piece.width);
  });
  return balanced(graph, "or", placed);
}

/** One of LLVM's intrinsics, by its name, or nothing if there is no hardware for it. */
export function intrinsic(graph: Graph, name: string, [a, b, c]: Node[]): Node | undefined {
  if (!a) return undefined;
  const { width } = a;
  const pieces = (size: number): Node[] =>
    Array.from({ length: width / size }, (_, at) => graph.slice(a, size * at, size));
  const zerosBefore = (bits: Node[]): Node =>
    bits.reduceRight(
      (later, bit, at) => graph.select(bit, graph.constant(at, width), later),
      graph.constant(width, width),
    );
  if (name === "expect") return a;
  if (name === "abs") return magnitude(graph, a);
  if (name === "bitreverse" || name === "bswap")
    return concatenate(graph, pieces(name === "bswap" ? 8 : 1).reverse());
  if (name === "ctpop")
    return balanced(
      graph,
      "add",
      pieces(1).map((bit) => graph.resize(bit, width)),
    );
  if (name === "cttz" || name === "ctlz")
    return zerosBefore(name === "cttz" ? pieces(1) : pieces(1).reverse());
  if (!b || !c || !/^fsh[lr]$/.test(name)) return undefined;
  const both = concatenate(graph, [b, a]);
  const places = graph.resize(binary(graph, "urem", c, graph.constant(width, width)), 2 * width);
  return name === "fshl"
    ? graph.slice(graph.binary("shl", both, places), width, width)
    : graph.resize(graph.binary("lshr", both, places), width);
}
