// FIPS 203's Algorithm 9 a layer at a time, with the butterflies done by anything.

import { range } from "es-toolkit";
import type { Polynomial } from "../../base/polynomial.ts";
import { ML_KEM_RING, mod } from "../../base/polynomial.ts";

const { q, n } = ML_KEM_RING;
export const LAYERS = 7;

/** The butterfly on f[j] and f[j + len]. Layers count from 1. */
export interface Pair {
  layer: number;
  j: number;
  len: number;
  zeta: number;
}

export interface Operands {
  a: number;
  b: number;
  zeta: number;
}

export type Mixer = (operands: readonly Operands[]) => (readonly [number, number])[];

/** ζ^BitRev7(i). */
function zetaAt(i: number): number {
  const exponent = Number.parseInt([...i.toString(2).padStart(LAYERS, "0")].reverse().join(""), 2);
  return Number(17n ** BigInt(exponent) % BigInt(q));
}

export const PAIRS: readonly Pair[][] = Array.from({ length: LAYERS }, (_, at) => {
  const len = n >> (at + 1);
  return range(n)
    .filter((j) => !(j & len))
    .map((j) => ({ layer: at + 1, j, len, zeta: zetaAt(Math.floor((n + j) / (2 * len))) }));
});

export const sumAndDifference = (a: number, t: number) => [mod(a + t, q), mod(a - t, q)] as const;
const inSoftware: Mixer = (operands) =>
  operands.map(({ a, b, zeta }) => sumAndDifference(a, b * zeta));

/** The input, and then the polynomial after each layer. */
export function layersOf(f: Polynomial, mix: Mixer = inSoftware): number[][] {
  const strips = [[...f]];
  for (const pairs of PAIRS) {
    const strip = [...(strips.at(-1) ?? [])];
    const results = mix(
      pairs.map(({ j, len, zeta }) => ({ a: strip[j] ?? 0, b: strip[j + len] ?? 0, zeta })),
    );
    for (const [at, { j, len }] of pairs.entries())
      [strip[j], strip[j + len]] = results[at] ?? [0, 0];
    strips.push(strip);
  }
  return strips;
}
