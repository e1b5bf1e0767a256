// LWE with three unknowns and plain numbers in place of polynomials: small enough to do by hand.

import { InputError } from "../../../base/errors.ts";
import { parseWhole } from "../../../base/parse.ts";
import { centred, inverseOf, mod } from "../../../base/polynomial.ts";
import { seededRandom } from "../../../base/random.ts";
import type { Ledger } from "./ledger.ts";

export const SIZE = 3;
type Numbers = readonly number[];

export function parsePrime(text: string): number {
  const q = parseWhole(text, 5, 3329, "q");
  for (let factor = 2; factor * factor <= q; factor++) {
    if (q % factor === 0)
      throw new InputError(`${q} is not prime: it is ${factor} × ${q / factor}`);
  }
  return q;
}

export const dot = (a: Numbers, b: Numbers): number =>
  a.reduce((sum, value, at) => sum + value * (b[at] ?? 0), 0);
export const column = (A: readonly Numbers[], j: number): number[] => A.map((row) => row[j] ?? 0);

export interface Toy {
  q: number;
  A: Numbers[];
  s: Numbers;
  e: Numbers;
  t: Numbers;
  /** The sender's own secret and noise. */
  y: Numbers;
  e1: Numbers;
  e2: number;
}

function determinant([a = [], b = [], c = []]: readonly Numbers[]): number {
  const cross = b.map(
    (_, i) =>
      (b[(i + 1) % 3] ?? 0) * (c[(i + 2) % 3] ?? 0) - (b[(i + 2) % 3] ?? 0) * (c[(i + 1) % 3] ?? 0),
  );
  return dot(a, cross);
}

/** A can be inverted, and no noise vector is all zero: either would spoil the lesson. */
export function makeToy(q: number, secret: Numbers, seed: number, noisy: boolean): Toy {
  const random = seededRandom(seed);
  const numbers = (low: number, high: number) =>
    Array.from({ length: SIZE }, () => random(low, high));
  function drawUntil<T>(draw: () => T, isGood: (drawn: T) => boolean): T {
    for (;;) {
      const drawn = draw();
      if (isGood(drawn)) return drawn;
    }
  }
  const small = () =>
    drawUntil(
      () => numbers(-1, 1),
      (drawn) => drawn.some(Boolean),
    );
  const noise = small();
  const y = small();
  const e1 = small();
  const e2 = random(-1, 1);
  const A = drawUntil(
    () => noise.map(() => numbers(0, q - 1)),
    (drawn) => mod(determinant(drawn), q) !== 0,
  );
  const s = secret.map((value) => centred(value, q));
  const e = noise.map((value) => (noisy ? value : 0));
  return { q, A, s, e, y, e1, e2, t: A.map((row, i) => mod(dot(row, s) + (e[i] ?? 0), q)) };
}

export function encrypt({ q, A, s, e, t, y, e1, e2 }: Toy, bit: number): Ledger & { u: number[] } {
  const hidden = y.map((_, j) => dot(column(A, j), y));
  const u = hidden.map((value, j) => mod(value + (e1[j] ?? 0), q));
  const mu = bit * Math.ceil(q / 2);
  const v = mod(dot(t, y) + e2 + mu, q);
  const su = mod(dot(s, u), q);
  return {
    q,
    bit,
    u,
    v,
    su,
    w: mod(v - su, q),
    mu,
    large: mod(dot(s, hidden), q),
    ey: dot(e, y),
    e2,
    se1: dot(s, e1),
  };
}

interface Equation {
  a: Numbers;
  t: number;
  /** How much of t is noise. The attacker cannot see this. */
  noise: number;
}

interface EliminationStep {
  equations: Equation[];
  /** What led here, and the equation that it changed. */
  did: string;
  changed?: number;
}

/** Gauss-Jordan elimination modulo q, a row operation at a time. */
export function eliminate({ q, A, t, e }: Toy): EliminationStep[] {
  let equations: Equation[] = A.map((a, i) => ({ a, t: t[i] ?? 0, noise: e[i] ?? 0 }));
  const steps: EliminationStep[] = [{ equations, did: "Start from the public A and t" }];
  const entry = (row: number, j: number): number => equations[row]?.a[j] ?? 0;
  /** Row `to` becomes keep × itself + take × row `from`. */
  function mix(to: number, keep: number, from: number, take: number, did: string): void {
    const own = equations[to] as Equation;
    const other = equations[from] as Equation;
    const blend = (kept: number, taken: number): number => mod(keep * kept + take * taken, q);
    equations = equations.with(to, {
      a: own.a.map((value, j) => blend(value, other.a[j] ?? 0)),
      t: blend(own.t, other.t),
      noise: centred(blend(own.noise, other.noise), q),
    });
    steps.push({ equations, did, changed: to });
  }
  for (let j = 0; j < SIZE; j++) {
    if (entry(j, j) === 0) {
      const from = equations.findIndex((_, row) => row > j && entry(row, j) !== 0);
      mix(j, 1, from, 1, `Add row ${from + 1} to row ${j + 1}`);
    }
    const scale = inverseOf(entry(j, j), q);
    if (scale !== 1)
      mix(j, scale, j, 0, `Multiply row ${j + 1} by ${scale}, as ${entry(j, j)}·${scale} ≡ 1`);
    for (let row = 0; row < SIZE; row++) {
      const times = entry(row, j);
      if (row !== j && times)
        mix(row, 1, j, -times, `Take ${times} × row ${j + 1} from row ${row + 1}`);
    }
  }
  return steps;
}

export function parseSecret(text: string): number[] {
  const parts = text
    .replace(/[−–]/g, "-")
    .split(/[\s,;()[\]]+/)
    .filter(Boolean);
  if (parts.length !== SIZE) throw new InputError(`The secret has ${SIZE} numbers, such as 1 -1 0`);
  return parts.map((part) => parseWhole(part, -9999, 9999, "Each number"));
}
