import { sumBy, uniq } from "es-toolkit";
import type { Area } from "../../wasm/yosys/synthesis.ts";
import { RESOURCES } from "../design/boards.ts";
import type { Areas, Paper } from "./paper.ts";

/** The papers write BRAM without its size, and so do the rows and tables beside theirs. */
export const resourceLabel = (key: keyof Area): string =>
  key === "bram36" ? "BRAM" : RESOURCES[key];

/** A part that is named twice counts once. */
export function areaOfParts(areas: Areas, parts: readonly string[]): Area {
  const keys = parts.flatMap((part) => {
    const found = Object.keys(areas).filter((key) => key === part || key.startsWith(`${part}/`));
    if (found.length === 0) throw new Error(`the area of ${part} was not estimated`);
    return found;
  });
  const chosen = uniq(keys).map((key) => areas[key] as Area);
  const sum = (resource: keyof Area): number => sumBy(chosen, (area) => area[resource]);
  return { lut: sum("lut"), ff: sum("ff"), bram36: sum("bram36"), dsp: sum("dsp") };
}

export function areaOfChoice(paper: Paper, areas: Areas, inHardware: readonly string[]): Area {
  const parts = paper.kernels.flatMap(({ id, parts = [] }) =>
    inHardware.includes(id) ? parts : [],
  );
  return areaOfParts(areas, parts.length ? [...parts, ...paper.sharedParts] : []);
}

/** The designs that a paper's kernels can use, or that it compares. */
export function designsOf({ kernels, compiled = [] }: Paper): string[] {
  const parts = kernels.flatMap(({ parts = [] }) => parts);
  const designs = parts.map((part) => part.replace(/\/.*/, ""));
  return uniq([...compiled, ...designs]);
}
