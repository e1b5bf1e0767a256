// Proves two designs of XORs and ANDs equal by multiplying them out. A SAT solver is slow on XORs.

import { type DesignSource, elaborate } from "./slang.ts";
import { objectIn, type Yosys } from "./yosys.ts";

type Bit = number | string;

interface Cell {
  type: string;
  connections: Record<string, Bit[]>;
}

interface Module {
  ports: Record<string, { direction: string; bits: Bit[] }>;
  cells: Record<string, Cell>;
}

/** An XOR of terms, one to a bit. Bit 0 is the constant 1. A term is an input or a product. */
type Sum = bigint;

/** The design has something that this method cannot express. */
class Beyond extends Error {}

const MAX_TERMS = 20_000;

class Terms {
  readonly #known = new Map<string, Sum>();

  named(name: string): Sum {
    if (this.#known.size > MAX_TERMS) throw new Beyond();
    const term = this.#known.get(name) ?? 2n << BigInt(this.#known.size);
    this.#known.set(name, term);
    return term;
  }

  /** The constants are multiplied out, so it does not matter where a design puts its NOTs. */
  product(one: Sum, other: Sum): Sum {
    const [a, b] = [one & ~1n, other & ~1n];
    const name = [a.toString(32), b.toString(32)].sort().join("·");
    const both = !a || !b || a === b ? a & b : this.named(name);
    return both ^ (one & 1n ? b : 0n) ^ (other & 1n ? a : 0n) ^ (one & other & 1n);
  }
}

const GATES: Record<string, (a: Sum, b: Sum, terms: Terms) => Sum> = {
  $buf: (a) => a,
  $not: (a) => a ^ 1n,
  $xor: (a, b) => a ^ b,
  $xnor: (a, b) => a ^ b ^ 1n,
  $and: (a, b, terms) => terms.product(a, b),
  $or: (a, b, terms) => a ^ b ^ terms.product(a, b),
};

/** Each port's name, with the sum that each of its bits is. */
function sumsOf({ ports, cells }: Module, terms: Terms): string {
  const sums = new Map<Bit, Sum>([
    ["0", 0n],
    ["1", 1n],
  ]);
  const sorted = Object.entries(ports).sort(([a], [b]) => a.localeCompare(b));
  for (const [name, { direction, bits }] of sorted)
    if (direction === "input")
      for (const [at, bit] of bits.entries()) sums.set(bit, terms.named(`${name}[${at}]`));
  const drivers = new Map<Bit, [Cell, number]>();
  for (const cell of Object.values(cells))
    for (const [at, bit] of (cell.connections.Y ?? []).entries()) drivers.set(bit, [cell, at]);

  function sumOf(bit?: Bit): Sum {
    const known = sums.get(bit ?? "x");
    if (known !== undefined) return known;
    const [cell, at = 0] = drivers.get(bit ?? "x") ?? [];
    const gate = cell && GATES[cell.type];
    if (bit === undefined || !gate) throw new Beyond();
    // A bit that is met again before it is known lies on a loop.
    drivers.delete(bit);
    const { A = [], B } = cell.connections;
    const sum = gate(sumOf(A[at]), B ? sumOf(B[at]) : 0n, terms);
    sums.set(bit, sum);
    return sum;
  }

  return sorted
    .map(([name, { bits }]) => [name, bits.map((bit) => sumOf(bit).toString(32))])
    .join();
}

async function moduleOf(yosys: Yosys, source: DesignSource): Promise<Module | undefined> {
  const { run } = await elaborate(yosys, source, "", "opt_expr -keepdc; opt_clean -purge; json");
  return run?.log ? JSON.parse(objectIn(run, "creator")).modules[source.top] : undefined;
}

/** A student is held to one specification again and again. */
let last: { key: string; module: Module | undefined } | undefined;

/** The number of input bits, if the two are equal. Otherwise nothing is known. */
export async function equalByAlgebra(
  yosys: Yosys,
  source: DesignSource,
  specification: DesignSource,
): Promise<number | undefined> {
  const key = JSON.stringify(specification);
  if (last?.key !== key) last = { key, module: await moduleOf(yosys, specification) };
  const ours = last.module;
  if (!ours) return undefined;
  try {
    const terms = new Terms();
    const right = sumsOf(ours, terms);
    const theirs = await moduleOf(yosys, source);
    if (!theirs || sumsOf(theirs, terms) !== right) return undefined;
    return Object.values(ours.ports).flatMap((port) =>
      port.direction === "input" ? port.bits : [],
    ).length;
  } catch (error) {
    if (error instanceof Beyond) return undefined;
    throw error;
  }
}
