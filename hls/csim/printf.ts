// C's printf, for a test bench's messages. It lacks %e, %a, %o, %p and widths given as `*`.
import { wordOf } from "../../base/little-endian.ts";

interface Arguments {
  /** The bytes of the next one. */
  take(size: 4 | 8): Uint8Array;
  textAt(address: bigint): string;
}

interface Conversion {
  flags: string;
  width: number;
  precision?: number;
  length: string;
  kind: string;
}

const CONVERSION = /%([-0 +#]*)(\d{0,3})(?:\.(\d{1,2}))?(hh?|ll?|z)?([diuxXcsfg%])/g;
const INTEGER_BITS: Record<string, number> = { hh: 8, h: 16, l: 64, ll: 64, z: 64 };

function signOf(isNegative: boolean, flags: string): string {
  if (isNegative) return "-";
  return ["+", " "].find((flag) => flags.includes(flag)) ?? "";
}

/** Zeros go between a number's prefix and its digits, and spaces outside both. */
function padded(
  prefix: string,
  body: string,
  { flags, width }: Conversion,
  mayHaveZeros = false,
): string {
  if (flags.includes("-")) return (prefix + body).padEnd(width);
  if (mayHaveZeros && flags.includes("0"))
    return prefix + body.padStart(width - prefix.length, "0");
  return (prefix + body).padStart(width);
}

function integer(conversion: Conversion, args: Arguments): string {
  const { flags, precision, length, kind } = conversion;
  const bits = INTEGER_BITS[length] ?? 32;
  const word = wordOf(args.take(bits === 64 ? 8 : 4));
  const isSigned = kind === "d" || kind === "i";
  const isHex = kind === "x" || kind === "X";
  const value = isSigned ? BigInt.asIntN(bits, word) : BigInt.asUintN(bits, word);
  const digits = (value < 0n ? -value : value)
    .toString(isHex ? 16 : 10)
    .padStart(precision ?? 0, "0");
  let prefix = "";
  if (isSigned) prefix = signOf(value < 0n, flags);
  if (isHex && value && flags.includes("#")) prefix = "0x";
  const text = padded(prefix, digits, conversion, precision === undefined);
  return kind === "X" ? text.toUpperCase() : text;
}

/** %g: so many significant figures, with no zeros on the end, and an exponent only if it is far out. */
function shortest(size: number, figures: number): string {
  const trimmed = (digits: string): string =>
    digits.replace(/(\.\d*?)0*$/, "$1").replace(/\.$/, "");
  const [mantissa = "", power = "0"] = size.toExponential(figures - 1).split("e");
  const exponent = Number(power);
  if (exponent >= -4 && exponent < figures)
    return trimmed(size.toFixed(Math.min(100, figures - 1 - exponent)));
  return `${trimmed(mantissa)}e${power.charAt(0)}${power.slice(1).padStart(2, "0")}`;
}

function real(conversion: Conversion, args: Arguments): string {
  const { flags, precision = 6, kind } = conversion;
  const value = new DataView(args.take(8).buffer).getFloat64(0, true);
  const size = Math.abs(value);
  const digits = kind === "f" ? size.toFixed(precision) : shortest(size, precision || 1);
  return padded(signOf(value < 0, flags), digits, conversion, true);
}

function converted(conversion: Conversion, args: Arguments): string {
  switch (conversion.kind) {
    case "%":
      return "%";
    case "c":
      return padded("", String.fromCharCode(args.take(4)[0] ?? 0), conversion);
    case "s":
      return padded(
        "",
        args.textAt(wordOf(args.take(8))).slice(0, conversion.precision),
        conversion,
      );
    case "f":
    case "g":
      return real(conversion, args);
    default:
      return integer(conversion, args);
  }
}

export function formatted(format: string, args: Arguments): string {
  return format.replace(CONVERSION, (_, flags, width, digits, length = "", kind) => {
    const precision = digits === undefined ? undefined : Number(digits);
    return converted({ flags, width: Number(width), precision, length, kind }, args);
  });
}
