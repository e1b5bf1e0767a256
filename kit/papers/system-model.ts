// The model with its kernels on a paper's system, and the seeds that it is run from.
import { seededRandom } from "../../base/random.ts";
import type { Backend } from "../model/kernels.ts";
import { Model } from "../model/model.ts";
import type { PaperWorkshop } from "./paper.ts";

/** Draws 32 bytes at a time. For examples, not for keys. */
export function seedsFrom(seed: number): () => Uint8Array {
  const random = seededRandom(seed);
  return () => Uint8Array.from({ length: 32 }, () => random(0, 255));
}

/** The model on a system. It says how far it is, and stops when the workshop's signal says so. */
export function modelOnSystem(
  { python, signal, onProgress }: PaperWorkshop,
  system: Backend,
  doing: string,
  beforeCall?: () => void,
) {
  let calls = 0;
  return new Model(python, [system], () => {
    signal?.throwIfAborted();
    beforeCall?.();
    onProgress?.(`${doing}: call ${++calls} to the hardware`);
  });
}
