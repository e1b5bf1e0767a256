// A key exchange with the student's block in it, held against the same exchange on ours.

import { bytesToHex } from "@noble/hashes/utils.js";
import { count } from "../../../base/format.ts";
import { type MyBlock, SHARE } from "../../../kit/mine/block.ts";
import { allCalls, cyclesOf } from "../../../kit/model/trace.ts";
import type { Exchange } from "../../../kit/traces/kem/exchange.ts";

export interface Comparison {
  block: MyBlock;
  ours: Exchange;
}

const PARTS = {
  ek: "encapsulation key",
  c: "ciphertext",
  senderKey: "sender’s key",
  receiverKey: "receiver’s key",
} as const;
const hexOf = (bytes?: Uint8Array): string => bytesToHex(bytes ?? new Uint8Array());

export function MineVerdict({ exchange, block, ours }: Comparison & { exchange: Exchange }) {
  const calls = Object.values(exchange.traces)
    .flatMap((trace) => (trace ? allCalls(trace) : []))
    .filter((call) => call.on === "mine");
  const wrong = Object.entries(PARTS).find(([part]) => {
    const name = part as keyof typeof PARTS;
    return hexOf(exchange[name]) !== hexOf(ours[name]);
  });
  const agree = hexOf(exchange.senderKey) === hexOf(exchange.receiverKey);
  return (
    <p className="mine-verdict" role="status">
      <b className={wrong ? "wrong" : "message"}>
        {wrong ? `✕ The ${wrong[1]} is not FIPS 203’s.` : "✓ Keys and ciphertext are FIPS 203’s."}
      </b>{" "}
      {wrong &&
        agree &&
        "Both sides still agree, as they share the mistake: nobody else could talk to them. "}
      Your <code>{block.design.top}</code> did {SHARE[block.kind]}: {count(calls.length)} calls,{" "}
      {count(cyclesOf(calls))} simulated cycles.
    </p>
  );
}
