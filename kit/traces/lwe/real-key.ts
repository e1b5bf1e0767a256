// A real key's t = A·s + e. The model holds A and t only as transforms, so the NTT block undoes those.

import type { Polynomial } from "../../../base/polynomial.ts";
import { innerProduct, ML_KEM_RING } from "../../../base/polynomial.ts";
import type { ModelLoader } from "../../../wasm/platform.ts";
import { transform } from "../../drivers/blocks/ntt.ts";
import { loadAndReset } from "../../drivers/ports.ts";
import { noted, type Step } from "../../model/trace.ts";

export interface RealKey {
  A: Polynomial[][];
  s: Polynomial[];
  e: Polynomial[];
  t: Polynomial[];
  /** A·s, by schoolbook. */
  product: Polynomial[];
}

export async function realKeyOf(load: ModelLoader, keyGen: Step): Promise<RealKey> {
  const { simulator } = await loadAndReset(load, "ntt-1");
  const plain = (f: Polynomial): Polynomial => transform(simulator, f, true);
  const A = noted<Polynomial[][]>(keyGen, "A_hat").map((row) => row.map(plain));
  const vector = (name: string) => noted<Polynomial[]>(keyGen, name);
  const s = vector("s");
  return {
    A,
    s,
    e: vector("e"),
    t: vector("t_hat").map(plain),
    product: A.map((row) => innerProduct(row, s, ML_KEM_RING)),
  };
}
