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

/** Coefficients in 0..q-1, constant term first. */
export type Polynomial = readonly number[];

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
