// Area and logic delay on a 7-series FPGA, as Yosys estimates them. There is no routing in either.
import type { YosysModule } from "../netlist/netlist.ts";
import type { Diagnostic, Place } from "./diagnostic.ts";
import { type DesignSource, elaborate } from "./slang.ts";
import type { Sources } from "./sources.ts";
import { objectIn, type Yosys } from "./yosys.ts";

/** Some cells in a row on the slowest path, all from one line. */
export interface PathStep extends Partial<Place> {
  cells: string;
  arrival_ns: number;
}

export interface Cost {
  lut: number;
  ff: number;
  bram36: number;
  dsp: number;
  logic_ns: number;
  path: PathStep[];
}

export interface Synthesis {
  diagnostics: Diagnostic[];
  cost?: Cost;
}

/** The LUTs that each kind of distributed memory and shift register takes (AMD UG474). */
const LUTS: [RegExp, number][] = [
  [/^(LUT\d|INV|SRLC?\d+E|RAM(32|64)X1S)/, 1],
  [/^(RAM(32|64)X1D|RAM128X1S)/, 2],
  [/^(RAM(32|64)M|RAM128X1D|RAM256X1S)/, 4],
];

/** `sta` on its own drops the carry and flip-flop arcs: it needs the cells' timing read afresh. */
const script = (top: string): string =>
  [
    "delete t:$print t:$check",
    `synth_xilinx -family xc7 -flatten -noiopad -noclkbuf -top ${top}`,
    `json ${top}`,
    "design -stash mapped",
    "read_verilog -lib -specify +/xilinx/cells_sim.v",
    `design -copy-from mapped ${top}`,
    `hierarchy -top ${top}`,
    "tee -q -o pqlab-timing.txt sta",
  ].join("; ");

function readPath(report: string, { cells, netnames }: YosysModule, sources: Sources): PathStep[] {
  const stops = [...report.matchAll(/^ *(\d+) +\\?(\S+) \((\w+)\./gm)].reverse();
  const named = Object.entries(netnames).filter(([, { hide_name }]) => !hide_name);
  /** ABC's LUTs have no line of their own, but the wire that one drives may have kept its name. */
  const placeOfWire = ([bit]: (string | number)[] = []): Place | undefined =>
    named
      .filter(([, { bits }]) => bit !== undefined && bits.includes(bit))
      .map(([path]) => sources.assignments(path.split(".").at(-1) ?? "")[0])
      .find(Boolean);
  const steps: (Partial<Place> & { types: string[]; arrival_ns: number })[] = [];
  for (const [, picoseconds, name = "", type = ""] of stops) {
    const own = (cells[name]?.attributes.src ?? "").split("|").map((src) => sources.place(src));
    const { file, line } = own.find(Boolean) ?? placeOfWire(cells[name]?.connections.O) ?? {};
    const last = steps.at(-1);
    const arrival_ns = Number(picoseconds) / 1000;
    if (last && last.file === file && last.line === line)
      Object.assign(last, { arrival_ns }).types.push(type);
    else steps.push({ file, line, arrival_ns, types: [type] });
  }
  return steps.map(({ types, ...step }) => {
    const counts = Map.groupBy(types, (type) => type.replace(/^LUT\d|^INV/, "LUT"));
    const kinds = [...counts].map(([type, { length }]) =>
      length > 1 ? `${type} ×${length}` : type,
    );
    return { ...step, cells: kinds.join(", ") };
  });
}

export async function synthesize(yosys: Yosys, source: DesignSource): Promise<Synthesis> {
  const { sources, diagnostics, run } = await elaborate(yosys, source, "", script(source.top));
  if (!run) return { diagnostics };
  const module: YosysModule = JSON.parse(objectIn(run, "creator")).modules[source.top];
  const count = (pattern: RegExp): number =>
    Object.values(module.cells).filter(({ type }) => pattern.test(type)).length;
  const report = run.read("pqlab-timing.txt");
  const cost = {
    lut: LUTS.reduce((sum, [pattern, luts]) => sum + luts * count(pattern), 0),
    ff: count(/^[FL]D[RSCP]+E/),
    bram36: count(/^RAMB36/) + count(/^RAMB18/) / 2,
    dsp: count(/^DSP48/),
    logic_ns: Number(/Latest arrival time in .* is (\d+)/.exec(report)?.[1] ?? 0) / 1000,
    path: readPath(report, module, sources),
  };
  return { diagnostics, cost };
}
