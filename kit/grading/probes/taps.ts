// The places where a design can be watched or upset. Each counts once, however many names it has.
import type { PlacedSignal, Program } from "../../../wasm/netlist/program.ts";
import { isUnnamed } from "../../../wasm/yosys/unnamed.ts";

/** Some bits of a signal, or of one element of an array. */
export interface Tap {
  signal: string;
  element: number;
  mask: bigint;
  /** As a message calls it. */
  name: string;
}

export function weight(value: bigint): number {
  let ones = 0;
  for (let rest = value; rest; rest >>= 32n)
    for (let word = Number(rest & 0xffffffffn) | 0; word; word &= word - 1) ones++;
  return ones;
}

/** Of a net's names, the one that its author would look for comes first. */
function byName({ signals }: Program): PlacedSignal[] {
  const rank = ({ name, role }: PlacedSignal): number =>
    isUnnamed(name) ? 1000 : 2 * name.split(".").length + Number(role === "output");
  return signals.toSorted((a, b) => rank(a) - rank(b));
}

function elementsOf({ name, depth, width, dimensions = [] }: PlacedSignal): Tap[] {
  const first = dimensions.length === 1 ? Math.min(...dimensions.flat()) : 0;
  return Array.from({ length: depth || 1 }, (_, element) => ({
    signal: name,
    element,
    mask: (1n << BigInt(width)) - 1n,
    name: depth ? `${name}[${first + element}]` : name.replace(/ #\d+$/, ""),
  }));
}

/** Every port, wire, register and word of memory but the clock. */
export function netsOf(program: Program): Tap[] {
  const seen = new Set<string>();
  return byName(program).flatMap((signal) => {
    if (signal.isClock || signal.name === program.clock) return [];
    const words = signal.addresses.length / (signal.depth || 1);
    return elementsOf(signal).filter(({ element }) => {
      const place = `${signal.addresses.slice(element * words, (element + 1) * words)}`;
      if (signal.ram) return true;
      const isNew = !seen.has(place);
      seen.add(place);
      return isNew;
    });
  });
}

/** Every flip-flop and bit of memory. */
export function registersOf(program: Program): Tap[] {
  const seen = new Set<number>();
  return byName(program).flatMap((signal) => {
    const { ram, stateBits = [], width } = signal;
    if (ram) return elementsOf(signal);
    // Through a wire that repeats a bit, that bit cannot be flipped.
    if (!stateBits.length || new Set(stateBits).size < stateBits.length) return [];
    return elementsOf(signal).flatMap((tap) => {
      const places = stateBits.slice(tap.element * width, (tap.element + 1) * width);
      // Only the bits that no earlier name has.
      const mask = places.reduceRight((high, at) => (high << 1n) | BigInt(!seen.has(at)), 0n);
      for (const at of places) seen.add(at);
      return mask ? [{ ...tap, mask }] : [];
    });
  });
}
