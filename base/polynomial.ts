// Polynomials modulo q and x^n + 1: reading them as people write them, and the slow product.

import { InputError } from "./errors.ts";
import { excerpt } from "./text.ts";

/** Coefficients in 0..q-1, constant term first. */
export type Polynomial = readonly number[];

export interface Ring {
  q: number;
  n: number;
}

export const ML_KEM_RING: Ring = { q: 3329, n: 256 };
export const ML_DSA_RING: Ring = { q: 8380417, n: 256 };

const MAX_CHARACTERS = 10_000;

export const mod = (value: number, q: number): number => ((value % q) + q) % q;

export const residues = (f: Polynomial, q: number): number[] => f.map((a) => mod(a, q));

/** The member of value's residue class that is nearest to zero. */
export const centred = (value: number, q: number): number => mod(value + (q >> 1), q) - (q >> 1);

/** By Euclid's algorithm, for a modulus that shares no factor with the value. */
export function inverseOf(value: number, modulus: number): number {
  // In both rows, remainder ≡ multiple × value.
  let row = { remainder: modulus, multiple: 0 };
  let next = { remainder: mod(value, modulus), multiple: 1 };
  while (next.remainder) {
    const quotient = Math.floor(row.remainder / next.remainder);
    const after = {
      remainder: row.remainder % next.remainder,
      multiple: row.multiple - quotient * next.multiple,
    };
    row = next;
    next = after;
  }
  if (row.remainder !== 1) throw new RangeError(`${value} has no inverse modulo ${modulus}`);
  return mod(row.multiple, modulus);
}

const reduce = (digits: string, q: number): number => mod(Number(BigInt(digits) % BigInt(q)), q);

function parseList(text: string, { q, n }: Ring): number[] {
  const items = text.split(/[\s,;()[\]{}]+/).filter(Boolean);
  const stray = items.find((item) => !/^[+-]?\d+$/.test(item));
  if (stray) throw new InputError(`“${excerpt(stray)}” is not a whole number`);
  if (items.length === 0) throw new InputError("Type numbers, like 3 1 4, or a sum, like 2 + x^5");
  if (items.length > n)
    throw new InputError(`That is ${items.length} numbers, and there is room for ${n}`);
  return Array.from({ length: n }, (_, at) => reduce(items[at] ?? "0", q));
}

function parseSum(text: string, { q, n }: Ring): number[] {
  const f = Array<number>(n).fill(0);
  for (const term of text.split(/(?=[+-])/).filter((part) => part.trim())) {
    const parts = /^([+-]?)\s*(\d+)?\s*(?:[*·]?\s*(x)\s*(?:(?:\^|\*\*)\s*(\d+))?)?$/i.exec(
      term.trim(),
    );
    const [, sign = "", digits, x, power = x ? "1" : "0"] = parts ?? [];
    if (!digits && !x) throw new InputError(`“${excerpt(term.trim())}” is not a term like 3x^2`);
    const degree = Number(power);
    if (degree >= n)
      throw new InputError(`x^${excerpt(power)} is too high: the top term is x^${n - 1}`);
    f[degree] = mod((f[degree] ?? 0) + reduce(sign + (digits ?? "1"), q), q);
  }
  return f;
}

/** A list of coefficients, constant first, or a sum such as `2 - x^5`. What is left out is 0. */
export function parsePolynomial(text: string, ring: Ring): number[] {
  if (text.length > MAX_CHARACTERS)
    throw new InputError(`The limit is ${MAX_CHARACTERS} characters`);
  const plain = text
    .replace(/[−–]/g, "-")
    .replace(/[⁰¹²³⁴-⁹]+/g, (power) => `^${power.normalize("NFKC")}`);
  return /x/i.test(plain) ? parseSum(plain, ring) : parseList(plain, ring);
}

export interface Term {
  i: number;
  j: number;
  /** -1 where x^(i+j) wrapped round, since x^n = -1. */
  sign: 1 | -1;
}

/** The products f[i]·g[j] that land on coefficient k. */
export function termsOf(k: number, n: number): Term[] {
  return Array.from({ length: n }, (_, i) => ({ i, j: mod(k - i, n), sign: i > k ? -1 : 1 }));
}

export function schoolbook(f: Polynomial, g: Polynomial, { q, n }: Ring): number[] {
  const wide = new Float64Array(2 * n);
  // A double holds the sum of 128 of ML-DSA's products, but not of 256.
  const couldOverflow = n * q * q > Number.MAX_SAFE_INTEGER;
  for (let i = 0; i < n; i++) {
    const a = f[i] ?? 0;
    for (let j = 0; j < n; j++) wide[i + j] = (wide[i + j] ?? 0) + a * (g[j] ?? 0);
    if (couldOverflow && i % 64 === 63) for (const [at, sum] of wide.entries()) wide[at] = sum % q;
  }
  return Array.from({ length: n }, (_, k) => mod((wide[k] ?? 0) - (wide[k + n] ?? 0), q));
}

export const add = (f: Polynomial, g: Polynomial, { q }: Ring): number[] =>
  f.map((a, at) => mod(a + (g[at] ?? 0), q));

export const subtract = (f: Polynomial, g: Polynomial, { q }: Ring): number[] =>
  f.map((a, at) => mod(a - (g[at] ?? 0), q));

export function innerProduct(
  u: readonly Polynomial[],
  v: readonly Polynomial[],
  ring: Ring,
): number[] {
  return u.map((f, at) => schoolbook(f, v[at] ?? [], ring)).reduce((sum, f) => add(sum, f, ring));
}

/** FIPS 203's equations 4.7 and 4.8. */
export const compress = (x: number, d: number): number =>
  Math.round((x * 2 ** d) / ML_KEM_RING.q) % 2 ** d;
export const decompress = (y: number, d: number): number =>
  Math.round((y * ML_KEM_RING.q) / 2 ** d);
