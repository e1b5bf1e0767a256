// How a waveform's values are written.
import { mod } from "../../base/polynomial.ts";
import type { Level } from "../../wasm/recording.ts";
import { signed } from "../ui/format.ts";

export const RADIXES = ["as declared", "unsigned", "signed", "hex", "mod q"] as const;
export type Radix = (typeof RADIXES)[number];

export function showValue(
  value: Level,
  width: number,
  isSigned: boolean,
  radix: Radix,
  q: number,
): string {
  if (width === 1) return String(value);
  if (radix === "hex" || (radix === "as declared" && width > 48))
    return value.toString(16).padStart(Math.ceil(width / 4), "0");
  const takesSign = radix === "signed" || (isSigned && radix !== "unsigned");
  const number = takesSign ? BigInt.asIntN(width, BigInt(value)) : BigInt(value);
  return signed(radix === "mod q" ? mod(Number(number % BigInt(q)), q) : number);
}
