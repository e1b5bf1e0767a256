// Fills in a `$display`, from the format that Yosys's manual defines for its $print cell.

const PART =
  /\{\{|\}\}|\{(?<size>\d+):(?<justify>[<>=])(?<padding>.)(?<width>\d*)(?<base>[bodhHctrU])(?<flags>[-+ #_]*)(?<sign>[us]?)\}/gs;
const RADIXES: Record<string, number> = { b: 2, o: 8, d: 10, h: 16, H: 16 };
const MAX_FIELD = 2000;

function characters(value: bigint): string {
  const bytes: number[] = [];
  for (let rest = value; rest; rest >>= 8n) if (rest & 255n) bytes.unshift(Number(rest & 255n));
  return String.fromCharCode(...bytes.slice(0, MAX_FIELD));
}

function spelled(value: bigint, base: string, time: number): string {
  if (base === "t" || base === "r") return String(time);
  const radix = RADIXES[base];
  return radix ? value.toString(radix) : characters(value);
}

/** `args` has the first argument in its lowest bits. */
export function formatPrint(format: string, args: bigint, time: number): string {
  let rest = args;
  // Yosys adds a space to a text that looks like a number in binary.
  return format.replace(/^([01xz]* *) $/, "$1").replace(PART, (match, ...captures) => {
    const { size, justify, padding, width, base, sign } = captures.at(-1);
    if (!size) return match.charAt(0);
    const value = (sign === "s" ? BigInt.asIntN : BigInt.asUintN)(Number(size), rest);
    rest >>= BigInt(size);
    const text = spelled(value, base, time);
    const field = Math.min(Number(width), MAX_FIELD);
    if (justify === "<") return text.padEnd(field, padding);
    if (value < 0n && padding === "0") return `-${text.slice(1).padStart(field - 1, "0")}`;
    return text.padStart(field, padding);
  });
}
