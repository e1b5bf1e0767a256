// What a virtual board's link can be made to do wrong, as people type it.
import { parseDecimal, parseWhole } from "../../base/parse.ts";

export interface Faults {
  /** Added to each reply, as a USB bridge's timer is. */
  latencyMs?: number;
  /** One byte in this many is lost, at random, in either direction. */
  dropOneIn?: number;
  /** The board's real rate, when its divisor is for another clock. */
  actualBaud?: number;
  seed?: number;
}

export const parseLatency = (text: string): number =>
  parseDecimal(text.replace(/\s*ms\s*$/i, ""), 0, 1000, "The latency, in ms,");

export const parseDrop = (text: string): number =>
  parseWhole(text.replace(/(?<=\d)[,_ ](?=\d{3}\b)/g, ""), 1, 1e9, "The N of “one byte in N”");
