// What each operation gives for constants, and what is known of its bits for anything else.
import type { Known, Masks, Node, PureOp } from "./design.ts";

export const maskOf = (width: number): bigint => (1n << BigInt(width)) - 1n;
export const bitLength = (value: bigint): number => (value ? value.toString(2).length : 0);
/** Of a mask that is not negative. */
export const trailingOnes = (mask: bigint): number => bitLength((mask + 1n) & ~mask) - 1;
/** The bits that a value needs as an unsigned number. */
export const unsignedBits = ({ zeros, width }: Node): number => bitLength(~zeros & maskOf(width));
export const addressBits = (depth: number): number => Math.max(1, bitLength(BigInt(depth - 1)));

/** Values are unsigned, and the result still has to be cut to its width. */
export function evaluate(
  op: PureOp,
  [a = 0n, b = 0n, c = 0n]: bigint[],
  argumentWidth: number,
): bigint {
  const signed = (value: bigint): bigint => BigInt.asIntN(argumentWidth, value);
  const places = b > argumentWidth ? BigInt(argumentWidth) : b;
  // biome-ignore format: a table
  switch (op) {
    case "add": return a + b;
    case "sub": return a - b;
    case "mul": return a * b;
    case "and": return a & b;
    case "or": return a | b;
    case "xor": return a ^ b;
    case "shl": return a << places;
    case "lshr": return a >> places;
    case "ashr": return signed(a) >> places;
    case "eq": return BigInt(a === b);
    case "ult": return BigInt(a < b);
    case "slt": return BigInt(signed(a) < signed(b));
    case "select": return a ? b : c;
    case "sext": return signed(a);
    default: return a;
  }
}

const UNKNOWN = { zeros: 0n, ones: 0n };
const largest = ({ zeros, width }: Node): bigint => ~zeros & maskOf(width);
const zerosAbove = (limit: bigint): bigint => ~maskOf(bitLength(limit));
/** The masks of a comparison that is sure to hold, sure to fail, or neither. */
const fact = (holds: boolean, fails: boolean) => ({ zeros: BigInt(fails), ones: BigInt(holds) });

function signedRange(node: Node): [bigint, bigint] {
  const { width, ones, zeros, signedBits } = node;
  if ((zeros | ones) >> BigInt(width - 1))
    return [BigInt.asIntN(width, ones), BigInt.asIntN(width, largest(node))];
  return [-(1n << BigInt(signedBits - 1)), maskOf(signedBits - 1)];
}

/** Low bits of a sum or product follow from the low bits of its arguments. */
function arithmetic(op: PureOp, a: Node, b: Node) {
  const low = maskOf(Math.min(trailingOnes(a.zeros | a.ones), trailingOnes(b.zeros | b.ones)));
  const value = evaluate(op, [a.ones, b.ones], a.width);
  const high = op === "sub" ? 0n : zerosAbove(evaluate(op, [largest(a), largest(b)], a.width));
  const factors = op === "mul" ? maskOf(trailingOnes(a.zeros) + trailingOnes(b.zeros)) : 0n;
  return { zeros: (~value & low) | high | factors, ones: value & low };
}

function masksOf(op: PureOp, [a, b = a, c = a]: [Node, ...Node[]]): Masks {
  // For an operation that only moves bits, the masks move as the value does.
  const movedMasks = (): Masks => ({
    zeros: evaluate(op, [a.zeros, b.ones], a.width),
    ones: evaluate(op, [a.ones, b.ones], a.width),
  });
  switch (op) {
    case "and":
      return { zeros: a.zeros | b.zeros, ones: a.ones & b.ones };
    case "or":
      return { zeros: a.zeros & b.zeros, ones: a.ones | b.ones };
    case "xor":
      return {
        zeros: (a.zeros & b.zeros) | (a.ones & b.ones),
        ones: (a.zeros & b.ones) | (a.ones & b.zeros),
      };
    case "select":
      return { zeros: b.zeros & c.zeros, ones: b.ones & c.ones };
    case "shl":
    case "lshr":
      if (b.op === "const")
        return { ...movedMasks(), zeros: ~evaluate(op, [largest(a), b.ones], a.width) };
      return {
        zeros: op === "shl" ? maskOf(trailingOnes(a.zeros)) : zerosAbove(largest(a)),
        ones: 0n,
      };
    case "ashr":
      return b.op === "const" ? movedMasks() : { zeros: zerosAbove(largest(a)), ones: 0n };
    case "zext":
      return { zeros: ~largest(a), ones: a.ones };
    case "sext":
    case "trunc":
      return movedMasks();
    case "eq":
      return fact(false, Boolean((a.ones & b.zeros) | (a.zeros & b.ones)));
    case "ult":
      return fact(largest(a) < b.ones, a.ones >= largest(b));
    case "slt": {
      const [lowA, highA] = signedRange(a);
      const [lowB, highB] = signedRange(b);
      return fact(highA < lowB, lowA >= highB);
    }
    default:
      return arithmetic(op, a, b);
  }
}

function signedBitsOf(op: PureOp, [a, b = a, c = a]: [Node, ...Node[]]): number {
  const places = b.op === "const" ? Number(b.ones) : undefined;
  if (op === "add" || op === "sub") return Math.max(a.signedBits, b.signedBits) + 1;
  if (op === "and" || op === "or" || op === "xor") return Math.max(a.signedBits, b.signedBits);
  if (op === "mul") return a.signedBits + b.signedBits;
  if (op === "select") return Math.max(b.signedBits, c.signedBits);
  if (op === "sext" || op === "trunc") return a.signedBits;
  if (op === "ashr") return Math.max(1, a.signedBits - (places ?? 0));
  return op === "shl" ? a.signedBits + (places ?? Infinity) : Infinity;
}

export function knownFrom(width: number, masks = UNKNOWN, signedBits = width): Known {
  const all = maskOf(width);
  const zeros = masks.zeros & all;
  const ones = masks.ones & all;
  const bySign = 1 + Math.min(bitLength(~zeros & all), bitLength(~ones & all));
  return { zeros, ones, signedBits: Math.min(width, signedBits, bySign) };
}

export const knownOf = (op: PureOp, width: number, args: [Node, ...Node[]]): Known =>
  knownFrom(width, masksOf(op, args), signedBitsOf(op, args));
