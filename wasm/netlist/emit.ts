// Writes a WASM module (binary format, version 1). Only numbers enter it, never a design's names.
import { NetlistRefusal } from "./netlist.ts";
import type { Word } from "./words.ts";

/** A write of one word. All of a function's values are read from the memory as it was on entry. */
export interface Store {
  address: number;
  value: Word;
  /** For a RAM: added to the address. A RAM is written after all else, in order. */
  offset?: Word;
  /** Only these bits change. */
  mask?: Word;
}

const I32 = 0x7f;
const I64 = 0x7e;
const PAGE_BYTES = 65_536;
// biome-ignore format: a table
const OP = {
  loop: 0x03, end: 0x0b, branchIf: 0x0d, call: 0x10, select: 0x1b,
  get: 0x20, set: 0x21, tee: 0x22, load: 0x29, store: 0x37, i32: 0x41, constant: 0x42,
  eq: 0x51, ne: 0x52, lt: 0x54, i32Sub: 0x6b, popcnt: 0x7b, add: 0x7c, sub: 0x7d,
  mul: 0x7e, div: 0x80, rem: 0x82, and: 0x83, or: 0x84, xor: 0x85, shl: 0x86, shr: 0x88,
  rotl: 0x89, wrap: 0xa7, extend: 0xad,
};
const ALIGNED_TO_8 = 3;
/** Engines refuse a function with more than 50,000. */
const MAX_LOCALS = 49_000;

export function unsignedLeb(value: number): number[] {
  return value < 128 ? [value] : [(value & 127) | 128, ...unsignedLeb(value >>> 7)];
}

function signedLeb(value: bigint): number[] {
  const low = Number(value & 127n);
  return value >= -64n && value < 64n ? [low] : [low | 128, ...signedLeb(value >> 7n)];
}

const sized = (bytes: number[]): number[] => unsignedLeb(bytes.length).concat(bytes);
const list = (items: number[][]): number[] => unsignedLeb(items.length).concat(...items);
const isFlag = ({ op }: Word): boolean => op === "eq" || op === "ne" || op === "lt";
const operandsOf = ({ value, offset, mask }: Store): Word[] =>
  [value, offset, mask].filter((word) => word !== undefined);

/** Every word that the roots need, each after its arguments. `seen` words are left out. */
export function inOrder(roots: readonly Word[], seen = new Set<Word>()): Word[] {
  const order: Word[] = [];
  const path = roots.toReversed();
  for (let top = path.at(-1); top; top = path.at(-1)) {
    const next = seen.has(top) ? undefined : top.args.find((arg) => !seen.has(arg));
    if (next) {
      path.push(next);
      continue;
    }
    path.pop();
    if (!seen.has(top)) order.push(top);
    seen.add(top);
  }
  return order;
}

/** A register is written as early as is safe, so that few values wait at a time. */
function schedule(stores: readonly Store[]): (Word | Store)[] {
  const needed = inOrder(stores.flatMap(operandsOf));
  const loads = new Map(
    needed.flatMap((word) => (word.op === "load" ? [[word.address, word]] : [])),
  );
  const seen = new Set<Word>();
  const steps = stores.flatMap((store): (Word | Store)[] => {
    if (store.offset) return inOrder(operandsOf(store), seen);
    const overwritten = loads.get(store.address);
    return [...inOrder([store.value, ...(overwritten ? [overwritten] : [])], seen), store];
  });
  return [...steps, ...stores.filter(({ offset }) => offset)];
}

function functionBody(stores: readonly Store[]): number[] {
  const steps = schedule(stores).filter((step) => !("op" in step && step.op === "constant"));
  const uses = (step: Word | Store) => ("op" in step ? step.args : operandsOf(step));
  const lastUse = new Map<Word, Word | Store>();
  for (const step of steps) for (const word of uses(step)) lastUse.set(word, step);

  const types: number[] = [];
  const locals = new Map<Word, number>();
  const free: Record<number, number[]> = { [I32]: [], [I64]: [] };
  const code: number[] = [];
  const push = (word: Word, as: "word" | "flag" | "address" = "word"): void => {
    if (word.value === undefined) code.push(OP.get, ...unsignedLeb(locals.get(word) ?? 0));
    else code.push(OP.constant, ...signedLeb(BigInt.asIntN(64, word.value)));
    // A comparison's result is an i32, as a flag and an address must be. All else is an i64.
    if (isFlag(word)) {
      if (as === "word") code.push(OP.extend);
    } else if (as === "flag" && word.bits > 32) code.push(OP.constant, 0, OP.ne);
    else if (as !== "word") code.push(OP.wrap);
  };
  const base = (offset?: Word): void => {
    if (offset) push(offset, "address");
    else code.push(OP.i32, 0);
  };
  const access = (op: number, address: number) =>
    code.push(op, ALIGNED_TO_8, ...unsignedLeb(address));

  function compute({ op, args, address }: Word): void {
    if (op === "load") {
      base(args[0]);
      access(OP.load, address);
      return;
    }
    for (const [at, arg] of args.entries()) push(arg, at === 2 ? "flag" : "word");
    code.push(OP[op]);
  }

  function write({ address, value, offset, mask }: Store): void {
    function xorWithOld(): void {
      base(offset);
      access(OP.load, address);
      code.push(OP.xor);
    }
    base(offset);
    push(value);
    if (mask) {
      // (value ^ old) & mask ^ old
      xorWithOld();
      push(mask);
      code.push(OP.and);
      xorWithOld();
    }
    access(OP.store, address);
  }

  const typeOf = (word: Word): number => (isFlag(word) ? I32 : I64);
  for (const step of steps) {
    if ("op" in step) compute(step);
    else write(step);
    for (const word of uses(step)) {
      const local = locals.get(word);
      if (local === undefined || lastUse.get(word) !== step) continue;
      free[typeOf(word)]?.push(local);
      locals.delete(word);
    }
    if (!("op" in step)) continue;
    const local = free[typeOf(step)]?.pop() ?? types.push(typeOf(step)) - 1;
    locals.set(step, local);
    code.push(OP.set, ...unsignedLeb(local));
  }
  if (types.length > MAX_LOCALS)
    throw new NetlistRefusal("size", `over ${MAX_LOCALS} values at one time`);
  return unsignedLeb(types.length).concat(
    types.flatMap((type) => [1, type]),
    code,
    OP.end,
  );
}

/**
 * Function i is exported as `f<i>`. `repeat(n)` calls the first one n times, for n of at least 1:
 * engines optimise a function between calls, and not while it loops.
 */
export function emitModule(functions: readonly Store[][], bytes: number): Uint8Array<ArrayBuffer> {
  const name = (text: string): number[] => sized([...new TextEncoder().encode(text)]);
  const section = (id: number, items: number[][]): number[] => [id].concat(sized(list(items)));
  const FUNCTION_TYPE = 0x60;
  const NO_RESULT = 0x40;
  const AS_FUNCTION = 0;
  const AS_MEMORY = 2;
  const countDown = [OP.get, 0, OP.i32, 1, OP.i32Sub, OP.tee, 0];
  const repeat = [0, OP.loop, NO_RESULT, OP.call, 0, ...countDown, OP.branchIf, 0, OP.end, OP.end];
  const exported = [...functions.map((_, at) => `f${at}`), "repeat"];
  return Uint8Array.from(
    [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0].concat(
      section(1, [
        [FUNCTION_TYPE, 0, 0],
        [FUNCTION_TYPE, 1, I32, 0],
      ]),
      section(3, [...functions.map(() => [0]), [1]]),
      section(5, [[0, ...unsignedLeb(Math.ceil((bytes + 1) / PAGE_BYTES))]]),
      section(7, [
        ...exported.map((text, at) => [...name(text), AS_FUNCTION, ...unsignedLeb(at)]),
        [...name("memory"), AS_MEMORY, 0],
      ]),
      section(10, [...functions.map(functionBody), repeat].map(sized)),
    ),
  );
}
