// The loom's coefficients, on its canvas.
import type { Cell as CellOf, Crossing, Woven } from "../../../kit/traces/ntt/transform.ts";
import { drawBars, fillBox } from "../../ui/bars.ts";
import type { Draw, Palette } from "../../ui/Canvas.tsx";
import type { LoomGeometry } from "./geometry.ts";

export type Cell = CellOf<Crossing>;

export interface Cells {
  run: Woven;
  cycle: number;
  /** A colour of the theme. */
  tone: string;
  byBank?: boolean;
  geometry: LoomGeometry;
  cone?: Set<number>[];
}

type DrawStrip = (
  context: CanvasRenderingContext2D,
  colour: Palette,
  cells: Cells,
  layer: number,
  strip: readonly Cell[],
) => void;

const FAINT = 0.2;

/** A cell as the address holds it. "none" keeps a scene's example from being selected again. */
export const nameOfCell = (cell?: Cell): string => (cell ? `${cell.layer}.${cell.index}` : "none");

export function cellNamed<C extends Cell>(
  strips: readonly (readonly C[])[],
  name?: string,
): C | undefined {
  const [layer = -1, index = -1] = name?.split(".").map(Number) ?? [];
  return strips[layer]?.[index];
}

export const valuesOf = (strip: readonly Cell[]): number[] => strip.map((cell) => cell.value);
export const isOutsideCone = ({ cone }: Cells, { layer, index }: Cell): boolean =>
  cone !== undefined && !cone[layer]?.has(index);
const isLit = (cells: Cells, cell: Cell): boolean =>
  cell.ready <= cells.cycle && !isOutsideCone(cells, cell);

const asBoxes: DrawStrip = (context, colour, cells, layer, strip) => {
  const { run, tone, byBank, geometry } = cells;
  for (const cell of strip) {
    const box = geometry.cell(layer, cell.index);
    const own = colour(byBank ? `bank-${cell.bank}` : tone);
    // Partners' banks differ in shape as well as in colour.
    const radius = byBank && cell.bank >= run.lanes ? box.height / 2 : 5;
    fillBox(context, box, isLit(cells, cell) ? own : colour("page"), radius);
    context.strokeStyle = byBank ? own : colour("faint");
    if (!isLit(cells, cell)) context.stroke();
  }
};

/** Each bank has a colour, and a level of its own within the strip. */
const asBanks: DrawStrip = (context, colour, cells, layer, strip) => {
  const { run, geometry } = cells;
  const { x, y, height } = geometry.strip(layer);
  const level = height / (2 * run.lanes);
  fillBox(context, geometry.strip(layer), colour("page"));
  for (const [bank, inBank] of Map.groupBy(strip, (cell) => cell.bank)) {
    context.fillStyle = colour(`bank-${bank}`);
    for (const [lit, alike] of Map.groupBy(inBank, (cell) => isLit(cells, cell))) {
      context.globalAlpha = lit ? 1 : FAINT;
      for (const { index } of alike)
        context.fillRect(x + index * geometry.pitch, y + bank * level, geometry.pitch, level);
    }
  }
  context.globalAlpha = 1;
};

const asBars: DrawStrip = (context, colour, cells, layer, strip) => {
  const { run, cycle, tone, geometry, cone } = cells;
  fillBox(context, geometry.strip(layer), colour("page"));
  context.globalAlpha = FAINT;
  for (const index of cone?.[layer] ?? [])
    fillBox(context, geometry.cell(layer, index), colour(tone), 0);
  const isShownWrong = ({ isWrong, ready }: Cell) => isWrong && ready <= cycle;
  for (const { index } of strip.filter(isShownWrong))
    fillBox(context, geometry.cell(layer, index), colour("wrong"), 0);
  context.globalAlpha = 1;
  drawBars(context, geometry.strip(layer), { values: valuesOf(strip), q: run.q }, (index) => {
    const cell = strip[index];
    if (!cell || cell.ready > cycle) return undefined;
    if (cell.isWrong) return colour("wrong");
    return colour(isOutsideCone(cells, cell) ? "dimmed" : tone);
  });
};

function stripDrawerFor({ geometry, byBank }: Cells): DrawStrip {
  if (geometry.numbered) return asBoxes;
  return byBank ? asBanks : asBars;
}

export function drawCells(cells: Cells): Draw {
  const drawStrip = stripDrawerFor(cells);
  return (context, colour) => {
    for (const [layer, strip] of cells.run.strips.entries())
      drawStrip(context, colour, cells, layer, strip);
  };
}
