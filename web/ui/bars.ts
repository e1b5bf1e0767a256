import { centred } from "../../base/polynomial.ts";

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** The largest distance from zero, which a strip of bars takes as its full height. */
export function reachOf(values: readonly number[], q: number): number {
  return Math.max(1, ...values.map((value) => Math.abs(centred(value, q))));
}

/**
 * A polynomial as thin bars, up or down from zero. `colourAt` gives nothing for a coefficient that
 * is not there yet.
 */
export function drawBars(
  context: CanvasRenderingContext2D,
  box: Box,
  { values, q }: { values: readonly number[]; q: number },
  colourAt: (index: number) => string | undefined,
): void {
  const pitch = box.width / values.length;
  const half = box.height / 2;
  const reach = reachOf(values, q);
  let brush = "";
  for (const [index, value] of values.entries()) {
    const colour = colourAt(index);
    if (!colour) continue;
    const rise = (centred(value, q) / reach) * (half - 1);
    // Setting a style parses it, which costs more than drawing a bar.
    if (colour !== brush) context.fillStyle = colour;
    brush = colour;
    const top = box.y + half - Math.max(rise, 0) - 0.5;
    context.fillRect(box.x + index * pitch, top, Math.max(1, pitch * 0.72), Math.abs(rise) + 1);
  }
}

export function fillBox(
  context: CanvasRenderingContext2D,
  box: Box,
  colour: string,
  radius = 3,
): void {
  context.fillStyle = colour;
  if (radius === 0) {
    context.fillRect(box.x, box.y, box.width, box.height);
    return;
  }
  context.beginPath();
  context.roundRect(box.x, box.y, box.width, box.height, radius);
  context.fill();
}
