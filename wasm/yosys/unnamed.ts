// What an expression works out on the way has no name in the source, and is a wire all the same.
import { isFlipFlop, type Netlist, type Wire } from "../netlist/netlist.ts";
import type { Sources } from "./sources.ts";

const RESULTS: Record<string, string> = {
  $add: "sum",
  $sub: "difference",
  $mul: "product",
  $div: "quotient",
  $mod: "remainder",
  $mux: "choice",
};

/** Begins each of these wires' names. No Verilog name can begin so, since it has a space. */
const MARK = "an unnamed ";

export const isUnnamed = (name: string): boolean => name.startsWith(MARK);

/** A wire for the output of each cell, called “an unnamed sum at top.sv:12 #3”, say. */
export function unnamedWires({ cells }: Netlist, sources: Sources): Wire[] {
  return cells
    .filter(({ output }) => output.length)
    .map((cell, at) => {
      const kind = isFlipFlop(cell) ? "register" : (RESULTS[cell.type] ?? "value");
      const place = sources.place(cell.source);
      const where = place ? ` at ${place.file}:${place.line}` : "";
      return { name: `${MARK}${kind}${where} #${at}`, nets: cell.output };
    });
}
