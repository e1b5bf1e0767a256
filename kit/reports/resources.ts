// The resources that every size report counts, in the same units.
import type { Area } from "../../wasm/yosys/synthesis.ts";
import type { Row } from "./tables.ts";
import { amountIn, need } from "./text.ts";

/** Null where the report does not say. */
export type Amounts = Record<keyof Area, number | null>;

/** Block RAM is in 36 Kb tiles. An 18 Kb block is half of one. */
export interface Size extends Area {
  uram: number | null;
  /** What the part has. */
  available: Amounts;
}

export const UNKNOWN: Amounts = { lut: null, ff: null, bram36: null, dsp: null };

export function needAll({ lut, ff, bram36, dsp }: Amounts): Area {
  return {
    lut: need(lut, "LUT count"),
    ff: need(ff, "flip-flop count"),
    bram36: need(bram36, "block RAM count"),
    dsp: need(dsp, "DSP count"),
  };
}

function hlsAmounts(row: Row): Amounts {
  // HLS counts 18 Kb blocks, also where the heading is just BRAM.
  const bram18 = amountIn(row(/^BRAM(_18K)?$/));
  return {
    lut: amountIn(row(/^LUT$/)),
    ff: amountIn(row(/^FF$/)),
    bram36: bram18 === null ? null : bram18 / 2,
    dsp: amountIn(row(/^DSP(48E?\d?|58)?$/)),
  };
}

/** HLS names resources alike in its tables and its XML. */
export function hlsSize(used: Row, available?: Row): Size {
  return {
    ...needAll(hlsAmounts(used)),
    uram: amountIn(used(/^URAM$/)),
    available: available ? hlsAmounts(available) : UNKNOWN,
  };
}
