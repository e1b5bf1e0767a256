// A real key's t = A·s + e. The model holds A and t only as transforms, so the NTT block undoes those.
import type { ModelLoader } from "../../../wasm/platform.ts";
import { transform } from "../../blocks/ntt.ts";
import { loadAndReset } from "../../blocks/ports.ts";
import type { Polynomial } from "../../model/kernels.ts";
import { noted, type Step } from "../../model/trace.ts";
import { innerProduct, ML_KEM_RING } from "../polynomial.ts";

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
