// Seeded inputs for each of the core's operations. The core itself makes the keys that they need.
import { shake256 } from "@noble/hashes/sha3.js";
import { NO_HEDGE } from "../../model/dsa.ts";
import type { Core } from "./core.ts";
import { type CommandName, type CoreSet, isKemSet } from "./packets.ts";

export const seededBytes = (length: number, ...seed: (string | number)[]): Uint8Array =>
  shake256(new TextEncoder().encode(seed.join(" ")), { dkLen: length });

/** Does the operation on a core, and gives its outputs. */
export type Example = (core: Core) => Promise<Uint8Array[]>;

/** Whatever the operation needs first is done on `maker`. Example n has its own keys and message. */
export async function exampleOf(
  maker: Core,
  set: CoreSet,
  name: CommandName,
  n: number,
): Promise<Example> {
  const bytes = (use: string): Uint8Array => seededBytes(32, set, use, n);
  if (isKemSet(set)) {
    const keyGen = (core: Core) => core.keyGen(set, bytes("d"), bytes("z"));
    if (name === "KeyGen") return keyGen;
    const [ek, dk] = await keyGen(maker);
    const encaps = (core: Core) => core.encaps(set, ek, bytes("m"));
    if (name === "Encaps") return encaps;
    const [, c] = await encaps(maker);
    return async (core) => [await core.decaps(set, dk, c)];
  }
  const keyGen = (core: Core) => core.dsaKeyGen(set, bytes("xi"));
  if (name === "KeyGen") return keyGen;
  const [pk, sk] = await keyGen(maker);
  const signed = { message: bytes("message") };
  const sign = (core: Core) => core.dsaSign(set, sk, signed, NO_HEDGE);
  if (name === "Sign") return async (core) => [await sign(core)];
  const signature = await sign(maker);
  return async (core) => {
    const fault = await core.whyInvalid(set, pk, signed, signature);
    if (fault) throw fault;
    return [];
  };
}
