// A whole key exchange on the model, traced: from seeds, or from the parts that a vector gives.

import { withBitFlipped } from "../../../base/bytes.ts";
import { InputError } from "../../../base/errors.ts";
import type { Model, ParameterSet } from "../../model/model.ts";
import type { Step } from "../../model/trace.ts";

export type Tracer = Model["trace"];

const counting = (from: number): Uint8Array =>
  Uint8Array.from({ length: 32 }, (_, at) => from + at);

/** The build records this exchange, so that pages can open on it without waiting for Python. */
export const EXAMPLE = {
  set: "ML-KEM-768",
  d: counting(0),
  z: counting(32),
  m: counting(64),
  /** The lowest bit of one of u's numbers, at every level. */
  flip: 4180,
} as const;

export interface ExchangeRequest {
  set: ParameterSet;
  d: Uint8Array;
  z: Uint8Array;
  m: Uint8Array;
  /** Keys or a ciphertext to start from. An operation that would make one is then not run. */
  given?: { ek?: Uint8Array; dk?: Uint8Array; c?: Uint8Array };
  /** A bit of the ciphertext to flip on its way. */
  flip?: number;
}

export interface Exchange {
  set: ParameterSet;
  traces: { keyGen?: Step; encaps?: Step; decaps?: Step };
  ek?: Uint8Array;
  dk?: Uint8Array;
  c: Uint8Array;
  /** What reaches decapsulation. */
  delivered: Uint8Array;
  flip?: number;
  senderKey?: Uint8Array;
  receiverKey?: Uint8Array;
}

export async function runExchange(trace: Tracer, request: ExchangeRequest): Promise<Exchange> {
  const { set, d, z, m, given } = request;
  const keyGen = given ? undefined : await trace("keyGen", set, d, z);
  const [ek, dk] = keyGen?.result ?? [given?.ek, given?.dk];
  const encaps = ek && !given?.c ? await trace("encaps", set, ek, m) : undefined;
  const senderKey = encaps?.result[0];
  const c = encaps?.result[1] ?? given?.c;
  if (!c) throw new InputError("there is neither a key to encapsulate to nor a ciphertext");
  const flip = request.flip === undefined ? undefined : Math.min(request.flip, 8 * c.length - 1);
  const delivered = flip === undefined ? c : withBitFlipped(c, flip);
  const decaps = dk && (await trace("decaps", set, dk, delivered));
  const traces = { keyGen: keyGen?.trace, encaps: encaps?.trace, decaps: decaps?.trace };
  return { set, traces, ek, dk, c, delivered, flip, senderKey, receiverKey: decaps?.result };
}
