// Arithmetic on pointers: moving them, comparing them and subtracting them.
import { isConstant, type Node } from "../design.ts";
import type { Member, Shape } from "../front/shapes.ts";
import type { Graph } from "../graph.ts";
import { compare } from "./arithmetic.ts";
import type { Lowering } from "./lowering.ts";
import {
  type Address,
  cannotFollow,
  INDEX_BITS,
  mapAddresses,
  onlyAddress,
  type Pointer,
  type Value,
} from "./values.ts";

export function moved(graph: Graph, address: Address, stride: number, by: Node): Address {
  const step = graph.resize(by, INDEX_BITS, true);
  if (!stride || (isConstant(step) && !step.ones)) return address;
  const before = address.indices.get(stride);
  const index = before ? graph.binary("add", before, step) : step;
  return { ...address, indices: new Map(address.indices).set(stride, index) };
}

/** clang writes some addresses, such as a global's member, as a count of bytes. This finds the member. */
function movedByBytes(graph: Graph, from: Address, { ones, width }: Node): Address {
  let address = { ...from, field: 0 };
  let shape: Shape | undefined = from.variable.shape;
  let rest = from.field + Number(BigInt.asIntN(width, ones));
  while (shape?.kind === "array" || shape?.kind === "struct") {
    if (shape.kind === "array") {
      const index = Math.floor(rest / shape.element.size);
      shape = shape.element;
      address = moved(graph, address, shape.size, graph.constant(index, INDEX_BITS));
      rest -= index * shape.size;
    } else {
      const member: Member | undefined = shape.members.findLast(({ offset }) => offset <= rest);
      shape = member?.shape;
      address.field += member?.offset ?? 0;
      rest -= member?.offset ?? 0;
    }
  }
  return { ...address, field: address.field + rest };
}

/** `getelementptr`: over whole values of `over`, and then down into one. */
export function elementPointer(
  ctx: Lowering,
  over: Shape,
  [base, ...rest]: Value[],
  isDecay = false,
): Pointer {
  const { graph } = ctx;
  const [count = graph.false, ...path] = rest.map((index) => ctx.number(index));
  function stepped(from: Address): Address {
    const isInBytes = from.rowOf === 1 || from.indices.has(1) || from.variable.isUnsized;
    const isOffset = over.size === 1 && isConstant(count) && count.ones > 0n && !isInBytes;
    let address = isOffset
      ? movedByBytes(graph, from, count)
      : moved(graph, from, over.size, count);
    // Each member has storage of its own. A global's first member looks the same as the whole.
    const { name, home, leaves } = from.variable;
    const isWhole = !from.isPart && (home !== "global" || ctx.unit.takenWhole.has(name));
    const isCast = isWhole && leaves.length > 1 && over.kind === "int";
    if (isCast && !isOffset && address !== from)
      ctx.refuse(`This steps through ${name} as if it had another type.`);
    let shape = over;
    if (address !== from && from.rowOf !== over.size) address = { ...address, isLoose: true };
    for (const index of path) {
      const member = shape.kind === "struct" ? shape.members[Number(index.ones)] : undefined;
      shape = member?.shape ?? (shape.kind === "array" ? shape.element : shape);
      address = member
        ? { ...address, field: address.field + member.offset }
        : moved(graph, address, shape.size, index);
    }
    if (path.length) address = { ...address, isPart: true };
    return isDecay ? { ...address, rowOf: shape.size } : address;
  }
  return mapAddresses(ctx.pointer(base), stepped);
}

/** For comparing and subtracting. Each variable is far from every other, and from null. */
export function addressNumber(ctx: Lowering, { choices, lost }: Pointer, withBase = true): Node {
  const { graph } = ctx;
  if (lost) ctx.refuse(cannotFollow(lost));
  let selected = graph.constant(0, 64);
  for (const { when, address } of choices) {
    const ordinal = [...ctx.variables.values()].indexOf(address.variable) + 1;
    const base = withBase ? BigInt(ordinal) << 32n : 0n;
    let bytes = graph.constant(base + BigInt(address.field), 64);
    for (const [stride, index] of address.indices)
      bytes = graph.binary(
        "add",
        bytes,
        graph.binary("mul", graph.resize(index, 64, true), stride),
      );
    selected = graph.select(when, bytes, selected);
  }
  return selected;
}

const isNull = ({ choices, lost }: Pointer): boolean => !choices.length && !lost;

export function comparePointers(ctx: Lowering, how: string, a: Pointer, b: Pointer): Node {
  const x = onlyAddress(a);
  const y = onlyAddress(b);
  // A pointer into a variable is never null, whatever its index.
  if ((x && isNull(b)) || (y && isNull(a))) return ctx.graph.constant(Number(how === "ne"), 1);
  const withBase = !x || x.variable !== y?.variable;
  return compare(
    ctx.graph,
    how.replace("u", "s"),
    addressNumber(ctx, a, withBase),
    addressNumber(ctx, b, withBase),
  );
}
