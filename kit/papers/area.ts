import { sumBy } from "es-toolkit";
import type { Area } from "../../wasm/yosys/synthesis.ts";
import type { Areas, Paper } from "./paper.ts";

export const RESOURCES = { lut: "LUT", ff: "FF", bram36: "BRAM", dsp: "DSP" } as const;
export const RESOURCE_KEYS = Object.keys(RESOURCES) as (keyof Area)[];

/** AMD's figures for the XC7A35T, XC7Z010 and XC7Z020. */
export const BOARDS: Record<string, Area> = {
  "Basys-3": { lut: 20_800, ff: 41_600, bram36: 50, dsp: 90 },
  MicroZed: { lut: 17_600, ff: 35_200, bram36: 60, dsp: 80 },
  Zedboard: { lut: 53_200, ff: 106_400, bram36: 140, dsp: 220 },
};

/** A part that is named twice counts once. */
export function areaOfParts(areas: Areas, parts: readonly string[]): Area {
  const keys = parts.flatMap((part) => {
    const found = Object.keys(areas).filter((key) => key === part || key.startsWith(`${part}/`));
    if (found.length === 0) throw new Error(`the area of ${part} was not estimated`);
    return found;
  });
  const chosen = [...new Set(keys)].map((key) => areas[key] as Area);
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
  return [...new Set([...compiled, ...parts.map((part) => part.replace(/\/.*/, ""))])];
}
