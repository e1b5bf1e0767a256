import type { Polynomial } from "../../base/polynomial.ts";

/** The seam's contract in TypeScript. model/pqlab/kernels.py defines what each kernel computes. */

export const HASH_FUNCTIONS = [
  "SHA3-224",
  "SHA3-256",
  "SHA3-384",
  "SHA3-512",
  "SHAKE128",
  "SHAKE256",
] as const;
export type HashFunction = (typeof HASH_FUNCTIONS)[number];

export const STATE_BYTES = 200;

/** The bytes that a sponge absorbs or squeezes between permutations. */
export function rateOf(hash: HashFunction): number {
  // The capacity is twice the number of bits that ends the function's name.
  const capacityBits = 2 * Number(hash.slice(-3));
  return STATE_BYTES - capacityBits / 8;
}

/** What follows the message: FIPS 202's suffix for the function, and the padding's first bit. */
export const domainByteOf = (hash: HashFunction): number =>
  hash.startsWith("SHAKE") ? 0x1f : 0x06;

export type Vector = readonly Polynomial[];

export const SHA2_FUNCTIONS = [
  "SHA2-224",
  "SHA2-256",
  "SHA2-384",
  "SHA2-512",
  "SHA2-512/224",
  "SHA2-512/256",
] as const;
export type Sha2Function = (typeof SHA2_FUNCTIONS)[number];

export interface Kernels {
  sponge(hash: HashFunction, message: Uint8Array, start: number, length: number): Uint8Array;
  ntt(f: Polynomial): Polynomial;
  inverse_ntt(f: Polynomial): Polynomial;
  multiply_ntts(f: Polynomial, g: Polynomial): Polynomial;
  add(f: Polynomial, g: Polynomial): Polynomial;
  subtract(f: Polynomial, g: Polynomial): Polynomial;
  sample_uniform(data: Uint8Array, wanted: number): Polynomial;
  sample_cbd(eta: number, data: Uint8Array): Polynomial;
  compress(d: number, f: Polynomial): Polynomial;
  decompress(d: number, f: Polynomial): Polynomial;

  // Kyber's, as its reference C code cuts them. Their inputs may be negative.
  to_montgomery(f: Polynomial): Polynomial;
  reduce(v: Vector): Vector;
  multiply_accumulate(u: Vector, v: Vector): Polynomial;
  vector_ntt(v: Vector): Vector;
  vector_inverse_ntt(v: Vector): Vector;
  add_unreduced(f: Polynomial, g: Polynomial): Polynomial;

  dsa_ntt(f: Polynomial): Polynomial;
  dsa_inverse_ntt(f: Polynomial): Polynomial;
  dsa_multiply(f: Polynomial, g: Polynomial): Polynomial;
  dsa_add(f: Polynomial, g: Polynomial): Polynomial;
  dsa_subtract(f: Polynomial, g: Polynomial): Polynomial;
  dsa_sample_uniform(data: Uint8Array, wanted: number): Polynomial;
  dsa_sample_bounded(eta: number, data: Uint8Array, wanted: number): Polynomial;
  dsa_sample_mask(bits: number, data: Uint8Array): Polynomial;
  dsa_sample_ball(tau: number, data: Uint8Array): Polynomial;
  /** These two give the high parts, and then the low parts. */
  dsa_power2round(f: Polynomial): Vector;
  dsa_decompose(gamma2: number, f: Polynomial): Vector;
  dsa_make_hint(gamma2: number, z: Polynomial, r: Polynomial): Polynomial;
  dsa_use_hint(gamma2: number, h: Polynomial, r: Polynomial): Polynomial;
  sha2(hash: Sha2Function, message: Uint8Array): Uint8Array;

  // Called only where a backend offers them. Otherwise they are made of the kernels above.
  expand_a(k: number, l: number, rho: Uint8Array): readonly Vector[];
  dsa_add_vectors(u: Vector, v: Vector): Vector;
}
export type KernelName = keyof Kernels;

export interface Answer<Result> {
  result: Result;
  /** Simulated clock cycles, loading included; null if no hardware ran. */
  cycles: number | null;
}

/** Somewhere that some of the kernels can run. It may answer at once or later. */
export interface Backend {
  name: string;
  kernels: {
    [Name in KernelName]?: (
      ...args: Parameters<Kernels[Name]>
    ) => Answer<ReturnType<Kernels[Name]>> | Promise<Answer<ReturnType<Kernels[Name]>>>;
  };
}
