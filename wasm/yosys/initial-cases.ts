// In an initial block, Yosys's slang frontend runs every arm of a case that matches, and then the
// default too. It says nothing, so a table that is filled this way would hold wrong values.

interface Node {
  kind?: string;
  constant?: string;
  subroutine?: string;
  condition?: string;
  items?: unknown[];
  defaultCase?: Node;
}

/** "default" is sure to go wrong. "wildcards" goes wrong only if two arms overlap. */
export type CaseHazard = "default" | "wildcards";

/** Looks into the functions that the block calls, which `bodies` holds by their addresses. */
export function caseHazards(block: unknown, bodies: ReadonlyMap<number, unknown>): Set<CaseHazard> {
  const hazards = new Set<CaseHazard>();
  const reached = new Set([block]);
  for (const part of reached) {
    if (typeof part !== "object" || !part) continue;
    const { kind, constant, subroutine = "", condition, items = [], defaultCase }: Node = part;
    // slang works out a constant itself, and rightly.
    if (constant !== undefined) continue;
    if (kind === "Call") reached.add(bodies.get(Number.parseInt(subroutine, 10)));
    if (kind === "Case" && items.length && defaultCase && defaultCase.kind !== "Empty")
      hazards.add("default");
    else if (kind === "Case" && items.length > 1 && condition !== "Normal")
      hazards.add("wildcards");
    for (const child of Object.values(part)) reached.add(child);
  }
  return hazards;
}
