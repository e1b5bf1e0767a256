// Vivado's report_utilization, flat or -hierarchical.
import { type VivadoHeading, vivadoHeading } from "./heading.ts";
import { type Amounts, needAll, type Size, UNKNOWN } from "./resources.ts";
import { rowOf, type Table, tablesOf, tableWith } from "./tables.ts";
import { amountIn, field, need } from "./text.ts";

export interface Utilization extends VivadoHeading, Size {
  kind: "vivado_utilization";
  /** True if -cells, -pblocks or the like leaves out some of the design. */
  partial: boolean;
}

// 7-series says Slice, UltraScale says CLB, and Versal has plain Registers and DSP Slices.
// A star marks a count that later steps may change.
const LUTS = /^(Slice|CLB) LUTs ?\**$/;
const REGISTERS = /^(Slice |CLB )?Registers ?\**$/;
const BLOCK_RAM = /^Block RAM Tiles? ?\**$/;
const DSPS = /^(DSPs|DSP Slices) ?\**$/;

function flatSize(tables: Table[]): Size {
  const sites = tables.filter((table) => tableWith([table], /^Site Type$/, /^Used$/));
  const amount = (name: RegExp, column: RegExp) =>
    amountIn(sites.map((table) => rowOf(table, name)).find(Boolean)?.(column));
  const amounts = (column: RegExp): Amounts => ({
    lut: amount(LUTS, column),
    ff: amount(REGISTERS, column),
    bram36: amount(BLOCK_RAM, column),
    dsp: amount(DSPS, column),
  });
  return {
    ...needAll(amounts(/^Used$/)),
    uram: amount(/^URAM$/, /^Used$/),
    available: amounts(/^Available$/),
  };
}

/** The top row includes everything below it. */
function hierarchySize(table: Table): Size {
  const top = need(rowOf(table), "row for the top module");
  const ramb36 = amountIn(top(/^RAMB36$/));
  const ramb18 = amountIn(top(/^RAMB18$/));
  return {
    ...needAll({
      lut: amountIn(top(/^Total LUTs$/)),
      ff: amountIn(top(/^FFs$/)),
      bram36: ramb36 === null || ramb18 === null ? null : ramb36 + ramb18 / 2,
      dsp: amountIn(top(/^DSP/)),
    }),
    uram: amountIn(top(/^URAM$/)),
    available: UNKNOWN,
  };
}

export function readUtilization(lines: string[]): Utilization {
  const tables = tablesOf(lines);
  const hierarchy = tableWith(tables, /^Instance$/, /^Total LUTs$/);
  return {
    kind: "vivado_utilization",
    ...vivadoHeading(lines),
    ...(hierarchy ? hierarchySize(hierarchy) : flatSize(tables)),
    partial: / -(exclude_)?(cells?|pblocks?) /.test(field(lines, "Command") ?? ""),
  };
}
