// memcpy and memset, which clang also uses to copy structs and to fill arrays.
import { isConstant, type Node } from "../design.ts";
import type { Scalar } from "../front/shapes.ts";
import { load, store } from "./access.ts";
import { concatenate } from "./arithmetic.ts";
import { hardwareLoop } from "./carry.ts";
import type { Lowering } from "./lowering.ts";
import { moved } from "./pointers.ts";
import { needsSize, resolve } from "./sites.ts";
import { isInCells } from "./storage.ts";
import {
  type Address,
  INDEX_BITS,
  isPointer,
  mapAddresses,
  nullPointer,
  type Pointer,
  type Value,
} from "./values.ts";

interface Copy {
  to: Pointer;
  /** A pointer, or the byte to fill with. */
  from: Value;
  bytes: Node;
  mayOverlap: boolean;
}

/** From the start of either side of a copy to one of its elements. */
type Move = (address: Address) => Address;

/** A longer copy to or from a memory becomes a loop. */
const MAX_UNROLLED = 8;
const LOOP_EXIT = "";

/** With an ap_int's unused bits, so that nothing is lost on the way. */
const whole = (scalar: Scalar): Scalar => ({ ...scalar, width: 8 * scalar.size });

function sourceElement(ctx: Lowering, from: Value, scalar: Scalar, move: Move): Value {
  if (isPointer(from)) return load(ctx, mapAddresses(from, move), whole(scalar));
  if (scalar.kind === "pointer") return nullPointer();
  return concatenate(ctx.graph, Array(scalar.size).fill(from));
}

/** A loop copies one scalar a turn, so both sides must be plain arrays. */
function suitsLoop(
  ctx: Lowering,
  { bytes, mayOverlap }: Copy,
  addresses: Address[],
  { size }: Scalar,
): boolean {
  const variables = addresses.map(({ variable }) => variable);
  const hasMemory = variables.some((variable) =>
    variable.leaves.some((leaf) => !isInCells(ctx, variable, leaf)),
  );
  const isLong = !isConstant(bytes) || (hasMemory && bytes.ones > MAX_UNROLLED * size);
  const isWholeElements = (bytes.zeros & BigInt(size - 1)) === BigInt(size - 1);
  const areArrays = variables.every(
    ({ leaves }) => leaves.length === 1 && leaves[0]?.dimensions.length,
  );
  return isLong && isWholeElements && areArrays && !ctx.pipeline && !mayOverlap;
}

function copyInLoop(ctx: Lowering, { to, from, bytes }: Copy, scalar: Scalar, id: string): void {
  const { graph } = ctx;
  const count = graph.resize(graph.binary("lshr", bytes, Math.log2(scalar.size)), INDEX_BITS);
  const counter = ctx.cellNamed(`${id} counter`);
  counter.name = "copied";
  counter.width = INDEX_BITS;
  const { condition, cells } = ctx.path;
  const entry = {
    condition: graph.and(condition, graph.not(graph.binary("eq", count, 0))),
    cells: new Map(cells).set(counter, graph.constant(0, INDEX_BITS)),
  };
  const settings = { label: `copy_${graph.place?.line}`, place: graph.place, targetInterval: 1 };
  const exits = hardwareLoop(ctx, id, entry, settings, () => {
    const index = ctx.number(ctx.read(counter));
    const move: Move = (address) => ({
      ...moved(graph, address, scalar.size, index),
      isLoose: true,
    });
    store(ctx, mapAddresses(to, move), whole(scalar), sourceElement(ctx, from, scalar, move));
    const next = graph.binary("add", index, 1);
    const again = {
      condition: graph.binary("ult", next, count),
      cells: new Map(ctx.path.cells).set(counter, next),
    };
    const done = { ...ctx.path, condition: graph.not(again.condition) };
    return { again, exits: new Map([[LOOP_EXIT, [done]]]) };
  });
  const skipped =
    entry.condition === condition ? [] : [{ condition: graph.not(entry.condition), cells }];
  const after = ctx.join([...(exits.get(LOOP_EXIT) ?? []), ...skipped]);
  ctx.path = { condition, cells: after?.cells ?? cells };
  ctx.path.cells.delete(counter);
}

/** Everything is read before anything is written, as memmove needs. */
function copyUnrolled(
  ctx: Lowering,
  { to, from, bytes }: Copy,
  target: Address,
  source: Address,
): void {
  if (!isConstant(bytes)) ctx.refuse("This copy needs a constant length.");
  const writes: { pointer: Pointer; type: Scalar; value: Value }[] = [];
  let at = 0;
  while (at < bytes.ones) {
    const move: Move = (address) => ({
      ...address,
      field: address.field + at,
      isLoose: address.isLoose || at > 0,
    });
    const written = resolve(ctx, move(target))?.leaf.scalar;
    const read = resolve(ctx, move(source))?.leaf.scalar;
    if (written && at + written.size > bytes.ones) ctx.refuse("This copies part of an element.");
    // Only clang's own temporaries have padding where the other side has none.
    const isPadding = !written || (!read && written.size === 1);
    if (!isPadding) {
      const pointer = mapAddresses(to, move);
      writes.push({
        pointer,
        type: whole(written),
        value: sourceElement(ctx, from, written, move),
      });
    }
    at += written?.size ?? 1;
    ctx.countInstruction();
  }
  for (const { pointer, type, value } of writes) store(ctx, pointer, type, value);
}

export function copy(ctx: Lowering, request: Copy, id: string): void {
  const { to, from, bytes } = request;
  const addresses = [to, from]
    .filter(isPointer)
    .flatMap(({ choices }) => choices.map(({ address }) => address));
  const first = addresses[0] ?? ctx.refuse("This copies through a null pointer.");
  for (const { variable, field } of addresses) {
    if (!isConstant(bytes) || bytes.ones <= variable.shape.size - field) continue;
    ctx.refuse(
      variable.isUnsized ? needsSize(variable) : `This runs past the end of ${variable.name}.`,
    );
  }
  const scalar = resolve(ctx, first)?.leaf.scalar;
  if (scalar && suitsLoop(ctx, request, addresses, scalar)) copyInLoop(ctx, request, scalar, id);
  else copyUnrolled(ctx, request, first, addresses.at(-1) ?? first);
}
