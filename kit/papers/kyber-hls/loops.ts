import type { LoopReport } from "../../../hls/compiler/compile.ts";

interface LoopLine {
  name: string;
  trips: string;
  pipelined: boolean;
  ii: string;
  limit: string;
}

function tripsOf({ trips_min: min, trips_max: max }: LoopReport): string {
  if (max === null) return "varies";
  return min === max ? String(max) : `${min ?? 0} to ${max}`;
}

/** Unrolled layers are copies of one loop, so those that are alike share a line. */
export function loopsOf(loops: readonly LoopReport[]): LoopLine[] {
  const lines = loops.map((loop) => ({
    name: loop.label,
    trips: tripsOf(loop),
    pipelined: loop.pipelined,
    ii: String(loop.ii ?? "varies"),
    limit: loop.limited_by ?? "",
  }));
  return [...Map.groupBy(lines, (line) => JSON.stringify(line)).values()].map((alike) => {
    const line = alike[0] as LoopLine;
    return alike.length > 1 ? { ...line, name: `${line.name} × ${alike.length}` } : line;
  });
}
