// Keys, a signature and its verification on the model, traced.

import { withBitFlipped } from "../../../base/bytes.ts";
import type { MlDsaSet, PreHash } from "../../model/dsa.ts";
import type { Step } from "../../model/trace.ts";
import { EXAMPLE, type Tracer } from "../kem/exchange.ts";

export const EXAMPLE_TEXT = "Pay Bob 10";

/** The build records this signature, so that the page opens on it without waiting for Python. */
export const DSA_EXAMPLE = {
  set: "ML-DSA-44",
  xi: EXAMPLE.d,
  rnd: EXAMPLE.z,
  message: new TextEncoder().encode(EXAMPLE_TEXT) as Uint8Array,
  context: new Uint8Array() as Uint8Array,
  /** A low bit of one of z's numbers, at every level. */
  flip: 1012,
} as const;

export interface SigningRequest {
  set: MlDsaSet;
  xi: Uint8Array;
  rnd: Uint8Array;
  message: Uint8Array;
  context: Uint8Array;
  preHash?: PreHash;
  /** What the verifier gets in place of the signer's own. */
  instead?: { pk?: Uint8Array; signature?: Uint8Array; message?: Uint8Array };
  /** A bit of the signature to flip on its way. */
  flip?: number;
}

export interface Signing {
  set: MlDsaSet;
  traces: Record<"keyGen" | "sign" | "verify", Step>;
  pk: Uint8Array;
  sk: Uint8Array;
  message: Uint8Array;
  signature: Uint8Array;
  /** What reaches verification. */
  delivered: { pk: Uint8Array; signature: Uint8Array; message: Uint8Array };
  isValid: boolean;
}

export async function runSigning(trace: Tracer, request: SigningRequest): Promise<Signing> {
  const { set, xi, rnd, message, context, preHash, instead, flip } = request;
  const keyGen = await trace("dsaKeyGen", set, xi);
  const [pk, sk] = keyGen.result;
  const sign = await trace("dsaSign", set, sk, { message, context, preHash }, rnd);
  const sent = instead?.signature ?? sign.result;
  const delivered = {
    pk: instead?.pk ?? pk,
    signature: flip === undefined ? sent : withBitFlipped(sent, flip),
    message: instead?.message ?? message,
  };
  const signed = { message: delivered.message, context, preHash };
  const verify = await trace("dsaVerify", set, delivered.pk, signed, delivered.signature);
  const traces = { keyGen: keyGen.trace, sign: sign.trace, verify: verify.trace };
  return {
    set,
    traces,
    pk,
    sk,
    message,
    signature: sign.result,
    delivered,
    isValid: verify.result,
  };
}
