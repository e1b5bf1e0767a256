// The seam's kernels on designs of hls/blocks. docs/hls-blocks.md has their stream formats.

import { chunk } from "es-toolkit";
import type { Polynomial } from "../../../base/polynomial.ts";
import { type Backend, domainByteOf, rateOf } from "../../model/kernels.ts";
import { bytesOf, type StreamDesign, wordsOf } from "./stream-design.ts";

type Offer<Name extends keyof Backend["kernels"]> = Required<Pick<Backend["kernels"], Name>>;

/** For any of the four NTT designs. */
export function nttKernels(design: StreamDesign): Offer<"ntt" | "inverse_ntt"> {
  function transform(isInverse: boolean, f: Polynomial) {
    const pairs = chunk(f, 2).map(([even = 0, odd = 0]) => (odd << 16) | even);
    const { words, cycles } = design([Number(isInverse), ...pairs]);
    return { result: words.flatMap((word) => [word & 0xffff, word >>> 16]), cycles };
  }
  return { ntt: (f) => transform(false, f), inverse_ntt: (f) => transform(true, f) };
}

/** On `shake256`. It has no way to resume, so output that is skipped is still squeezed and sent. */
export function hashOn(design: StreamDesign, message: Uint8Array, start: number, length: number) {
  const end = start + length;
  const { words, cycles } = design([message.length, Math.ceil(end / 4), ...wordsOf(message)]);
  return { result: bytesOf(words).slice(start, end), cycles };
}

/** On `sha3`. */
export function spongeKernel(design: StreamDesign): Offer<"sponge"> {
  return {
    sponge(hash, message, start, length) {
      const header = (domainByteOf(hash) << 8) | (rateOf(hash) / 4);
      return hashOn((request) => design([header, ...request]), message, start, length);
    },
  };
}

export function expandAKernel(design: StreamDesign): Offer<"expand_a"> {
  return {
    expand_a(k, l, rho) {
      const { words, cycles } = design([(l << 8) | k, ...wordsOf(rho)]);
      return { result: chunk(chunk(words, 256), l), cycles };
    },
  };
}

export function vectorAddKernel(design: StreamDesign): Offer<"dsa_add_vectors"> {
  return {
    dsa_add_vectors(u, v) {
      const second = v.flat();
      const terms = u.flat().flatMap((first, at) => [first, second[at] ?? 0]);
      const { words, cycles } = design([u.length, ...terms]);
      return { result: chunk(words, 256), cycles };
    },
  };
}
