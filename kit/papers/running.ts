// What the papers' runs share.
import { seededRandom } from "../../base/random.ts";
import type { Backend } from "../model/kernels.ts";
import { Model } from "../model/model.ts";
import type { Workshop } from "./paper.ts";

/** Draws 32 bytes at a time. For examples, not for keys. */
export function seedsFrom(seed: number): () => Uint8Array {
  const random = seededRandom(seed);
  return () => Uint8Array.from({ length: 32 }, () => random(0, 255));
}

/** The model on a system. It says how far it is, and stops when the workshop's signal says so. */
export function modelOn(
  { python, signal, onProgress }: Workshop,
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
