import { clamp } from "es-toolkit";
import type { Woven } from "../../../kit/traces/ntt/transform.ts";
import type { Box } from "../../ui/bars.ts";
import type { Size } from "../../ui/Fill.tsx";

const LABELS_WIDTH = 53;
const AXIS_HEIGHT = 19;

/** Strips of cells across the picture, with room between them for wires. Either size uses it. */
export class LoomGeometry {
  readonly pitch: number;
  /** Whether a cell is wide enough to print its number. */
  readonly numbered: boolean;
  readonly stripHeight: number;
  readonly #rowPitch: number;
  readonly #n: number;
  readonly #layers: number;

  constructor({ width, height }: Size, { n, strips }: Woven) {
    const pitch = (width - LABELS_WIDTH) / n;
    // Whole pixels keep thin bars even.
    this.pitch = pitch % 1 < 0.12 * pitch ? Math.floor(pitch) : pitch;
    this.numbered = this.pitch > 24;
    this.#n = n;
    this.#layers = strips.length - 1;
    const room = height - AXIS_HEIGHT;
    this.stripHeight = Math.round(Math.min(this.numbered ? 28 : 44, (0.58 * room) / strips.length));
    this.#rowPitch = Math.floor((room - this.stripHeight) / this.#layers);
  }

  x(index: number): number {
    return LABELS_WIDTH + (index + 0.5) * this.pitch;
  }

  top(layer: number): number {
    return AXIS_HEIGHT + layer * this.#rowPitch;
  }

  bottom(layer: number): number {
    return this.top(layer) + this.stripHeight;
  }

  strip(layer: number): Box {
    return {
      x: LABELS_WIDTH,
      y: this.top(layer),
      width: this.#n * this.pitch,
      height: this.stripHeight,
    };
  }

  cell(layer: number, index: number): Box {
    const width = this.numbered ? Math.min(this.pitch - 8, 44) : this.pitch;
    return { x: this.x(index) - width / 2, y: this.top(layer), width, height: this.stripHeight };
  }

  /** The path from a cell of the strip above to a cell of this layer's strip. */
  wire(layer: number, from: number, to: number): string {
    return `M${this.x(from)} ${this.bottom(layer - 1)}L${this.x(to)} ${this.top(layer)}`;
  }

  nearest(x: number, y: number): { layer: number; index: number } {
    const row = Math.round((y - AXIS_HEIGHT - this.stripHeight / 2) / this.#rowPitch);
    const index = Math.floor((x - LABELS_WIDTH) / this.pitch);
    return { layer: clamp(row, 0, this.#layers), index: clamp(index, 0, this.#n - 1) };
  }
}
