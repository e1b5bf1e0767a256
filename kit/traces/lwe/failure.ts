// How often K-PKE decrypts a bit wrongly, for settings that FIPS 203 does not allow too: computed
// from the noise's distribution, and sampled from whole encryptions.

import { centredBinomial } from "../../../base/binomial.ts";
import { breathe } from "../../../base/breathe.ts";
import type { Polynomial } from "../../../base/polynomial.ts";
import {
  add,
  centred,
  compress,
  decompress,
  innerProduct,
  ML_KEM_RING,
  mod,
  subtract,
} from "../../../base/polynomial.ts";
import { type Random, seededRandom } from "../../../base/random.ts";
import { bitFrom } from "./ledger.ts";

const ring = ML_KEM_RING;
const { q, n } = ring;

export interface Settings {
  k: number;
  eta1: number;
  eta2: number;
  du: number;
  dv: number;
}

/** The chance of each residue. */
type Distribution = Float64Array;

/** Far below anything that is shown, and above the slow subnormal numbers when squared. */
const NEGLIGIBLE = 1e-120;

const support = (d: Distribution): number[] =>
  [...d.keys()].filter((x) => (d[x] ?? 0) > NEGLIGIBLE);

function sumOf(a: Distribution, b: Distribution): Distribution {
  const wide = new Float64Array(2 * q);
  const kept = b.map((chance) => (chance > NEGLIGIBLE ? chance : 0));
  for (const x of support(a)) {
    const chance = a[x] ?? 0;
    for (let y = 0; y < q; y++) wide[x + y] = (wide[x + y] ?? 0) + chance * (kept[y] ?? 0);
  }
  return a.map((_, x) => (wide[x] ?? 0) + (wide[x + q] ?? 0));
}

function productOf(a: Distribution, b: Distribution): Distribution {
  return tally(
    support(a).flatMap((x) => support(b).map((y) => [x * y, (a[x] ?? 0) * (b[y] ?? 0)] as const)),
  );
}

function tally(outcomes: (readonly [value: number, chance: number])[]): Distribution {
  const result = new Float64Array(q);
  for (const [value, chance] of outcomes)
    result[mod(value, q)] = (result[mod(value, q)] ?? 0) + chance;
  return result;
}

const binomial = (eta: number): Distribution =>
  tally(centredBinomial(eta).map((chance, at) => [at - eta, chance]));
const squash = (x: number, d: number): number => decompress(compress(x, d), d);
const rounding = (d: number): Distribution =>
  tally(Array.from({ length: q }, (_, x) => [squash(x, d) - x, 1 / q]));

/**
 * The distribution of eᵀy − sᵀ(e₁ + rounding) + e₂ + rounding, in one coefficient. It takes the
 * terms to be independent and u and v to be uniform, as the standard's own figures do.
 */
export async function noiseDistribution({ k, eta1, eta2, du, dv }: Settings, signal?: AbortSignal) {
  const secret = binomial(eta1);
  const inU = sumOf(binomial(eta2), rounding(du));
  let doubled = sumOf(productOf(secret, secret), productOf(secret, inU));
  let total = sumOf(binomial(eta2), rounding(dv));
  // The k · n products add up by repeated doubling.
  for (let terms = k * n; terms > 0; terms >>= 1) {
    if (terms & 1) total = sumOf(total, doubled);
    if (terms > 1) doubled = sumOf(doubled, doubled);
    await breathe(signal);
  }
  return total;
}

export function bitFailureRate(noise: Distribution): number {
  // Of the two bits, how many noise x turns over.
  const wrong = (x: number): number => bitFrom(x, q) + 1 - bitFrom(x + decompress(1, 1), q);
  return noise.reduce((sum, chance, x) => sum + (chance * wrong(x)) / 2, 0);
}

/** The chance that the noise is at least x from zero, for each x up to q/2. */
export function tailOf(noise: Distribution): number[] {
  const tail = Array<number>((q + 1) / 2).fill(0);
  for (let x = tail.length - 1; x >= 0; x--)
    tail[x] = (tail[x + 1] ?? 0) + (noise[x] ?? 0) + (noise[q - x] ?? 0);
  return tail;
}

export interface Trial {
  bits: number[];
  w: number[];
  /** Each bit's distance from where it should be. */
  noise: number[];
  flipped: number;
}

/** K-PKE with a fresh key and message. It multiplies by schoolbook, which changes no result. */
function tryOnce({ k, eta1, eta2, du, dv }: Settings, random: Random): Trial {
  const polynomial = (draw: () => number): number[] => Array.from({ length: n }, draw);
  const heads = (eta: number): number =>
    random(0, 2 ** eta - 1)
      .toString(2)
      .replaceAll("0", "").length;
  const small = (eta: number): number[] => polynomial(() => mod(heads(eta) - heads(eta), q));
  const several = <T>(make: () => T): T[] => Array.from({ length: k }, make);
  const sent = (f: Polynomial, d: number): number[] => f.map((x) => squash(x, d));
  /** a · b, and fresh noise. */
  const noisyProduct = (a: Polynomial[], b: Polynomial[], eta: number): number[] =>
    add(innerProduct(a, b, ring), small(eta), ring);

  const A = several(() => several(() => polynomial(() => random(0, q - 1))));
  const column = (j: number): Polynomial[] => A.map((row) => row[j] ?? []);
  const s = several(() => small(eta1));
  const y = several(() => small(eta1));
  // t = A s + e
  const t = A.map((row) => noisyProduct(row, s, eta1));
  const bits = polynomial(() => random(0, 1));
  const mu = bits.map((bit) => decompress(bit, 1));
  // u = Aᵀ y + e₁, and v = tᵀ y + e₂ + μ
  const u = A.map((_, j) => sent(noisyProduct(column(j), y, eta2), du));
  const v = sent(add(noisyProduct(t, y, eta2), mu, ring), dv);
  const w = subtract(v, innerProduct(s, u, ring), ring);
  const noise = subtract(w, mu, ring).map((x) => Math.abs(centred(x, q)));
  return { bits, w, noise, flipped: w.filter((x, at) => bitFrom(x, q) !== bits[at]).length };
}

export async function sampleTrials(
  settings: Settings,
  count: number,
  seed: number,
  signal?: AbortSignal,
) {
  const random = seededRandom(seed);
  const trials: Trial[] = [];
  while (trials.length < count) {
    trials.push(tryOnce(settings, random));
    await breathe(signal);
  }
  return trials;
}
