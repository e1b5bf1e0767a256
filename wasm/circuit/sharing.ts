// Yosys lets lines that never multiply in the same cycle share one multiplier, which then has no place.
import { onesIn } from "../events/logic.ts";
import type { MappedCell } from "../yosys/synthesis.ts";
import type { Circuit } from "./circuit.ts";
import type { Flow, Support } from "./flow.ts";
import { isArithmetic, isCarry } from "./fpga-cells.ts";

/** The names of each shared multiplier's pieces. */
export function sharedMultipliers(cells: ReadonlyMap<string, MappedCell>): string[][] {
  const groupOf = (name: string) => /make_supercell\$\d+/.exec(name)?.[0];
  const pieces = [...cells]
    .filter(([name, cell]) => isArithmetic(cell) && !isCarry(cell) && groupOf(name))
    .map(([name]) => name);
  return [...Map.groupBy(pieces, groupOf).values()];
}

/** The products that have most of their sources among `operands`. That with the most comes first. */
export function sharersOf({ parts }: Circuit, flow: Flow, operands: Support): number[] {
  const sourcesOf = (part: number): Support => flow.supportOf(flow.insideOf(part));
  const inCommon = (part: number): number => onesIn(sourcesOf(part) & operands);
  const sharers = [...parts.keys()].filter(
    (part) => parts[part]?.type === "$mul" && 2 * inCommon(part) > onesIn(sourcesOf(part)),
  );
  return sharers.sort((one, other) => inCommon(other) - inCommon(one));
}
