// What a board says of itself. docs/board-protocol.md has the layout.
import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";
import { bytesOfNumber, numberAt } from "../drivers/words.ts";
import { HASH_BYTES } from "./target.ts";

export const PROTOCOL_VERSION = 1;
export const FLAGS = { emulated: 1, behindArm: 2 } as const;

/** The part that is the same in every top level. */
export interface DesignIdentity {
  inBits: number;
  outBits: number;
  depth: number;
  /** What a verification took in simulation, or 0 if it did not finish. */
  predictedCycles: number;
  hash: string;
  lab: string;
}

export interface Identity extends DesignIdentity {
  version: number;
  isEmulated: boolean;
  isBehindArm: boolean;
  clockHz: number;
  baud: number;
}

/** The version, flags, clock and baud rate come first. The top level supplies them. */
export const LINK_IDENTITY_BYTES = 10;
const HASH_AT = 20;
const LAB_AT = 20 + HASH_BYTES;

export function encodeDesignIdentity(design: DesignIdentity): Uint8Array {
  return Uint8Array.from([
    ...[design.inBits, design.outBits, design.depth].flatMap((size) => bytesOfNumber(size, 2)),
    ...bytesOfNumber(design.predictedCycles, 4),
    ...hexToBytes(design.hash),
    ...new TextEncoder().encode(design.lab),
  ]);
}

export function decodeIdentity(bytes: Uint8Array): Identity {
  const flags = numberAt(bytes, 1, 1);
  return {
    version: numberAt(bytes, 0, 1),
    isEmulated: Boolean(flags & FLAGS.emulated),
    isBehindArm: Boolean(flags & FLAGS.behindArm),
    clockHz: numberAt(bytes, 2, 4),
    baud: numberAt(bytes, 6, 4),
    inBits: numberAt(bytes, 10, 2),
    outBits: numberAt(bytes, 12, 2),
    depth: numberAt(bytes, 14, 2),
    predictedCycles: numberAt(bytes, 16, 4),
    hash: bytesToHex(bytes.subarray(HASH_AT, LAB_AT)),
    lab: new TextDecoder().decode(bytes.subarray(LAB_AT)),
  };
}
