import type { Polynomial } from "../../../base/polynomial.ts";
import type { Call, Step } from "../../model/trace.ts";

/** A named value of a trace, with the kernel calls since the value before. */
export interface Entry {
  name: string;
  /** The algorithm that names it. */
  algorithm: string;
  value: Uint8Array | Polynomial | Polynomial[] | Polynomial[][];
  calls: Call[];
}

export function entriesOf(trace: Step): Entry[] {
  const entries: Entry[] = [];
  let calls: Call[] = [];
  function visit({ algorithm, events }: Step): void {
    for (const event of events) {
      if (event.type === "step") visit(event);
      else if (event.type === "call") calls.push(event);
      else if (event.type === "value") {
        entries.push({ name: event.name, algorithm, value: event.value as Entry["value"], calls });
        calls = [];
      }
    }
  }
  visit(trace);
  return entries;
}

/** Each polynomial of a value, with its indices: "", "[1]" or "[0][2]". */
export function polynomialsOf(value: Entry["value"], indices = ""): [string, Polynomial][] {
  if (value instanceof Uint8Array) return [];
  if (typeof value[0] === "number") return [[indices, value as Polynomial]];
  return (value as Polynomial[]).flatMap((part, at) => polynomialsOf(part, `${indices}[${at}]`));
}
