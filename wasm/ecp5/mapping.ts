// Synthesis for the ECP5, inside the worker that holds Yosys.
import { range } from "es-toolkit";
import type { Diagnostic, Place } from "../../base/diagnostic.ts";
import { readCircuit } from "../circuit/read.ts";
import { Tracer } from "../circuit/tracer.ts";
import { type DesignSource, elaborate } from "../yosys/slang.ts";
import type { MappedModule } from "../yosys/synthesis.ts";
import { objectIn, type Yosys } from "../yosys/yosys.ts";
import { synthesisOptions } from "./device.ts";

export interface Ecp5Mapping {
  diagnostics: Diagnostic[];
  /** Yosys's JSON, with one flat module. It is absent if there is an error. */
  netlist?: string;
}

export interface PortList {
  diagnostics: Diagnostic[];
  ports?: { name: string; direction: string; width: number }[];
}

/** As flip-flops, a memory of so many bits would take most of the chip, after an hour's synthesis. */
const HOPELESS_BITS = 2 ** 15;
const HOPELESS_LIST = "pqlab-memories.txt";

/** Yosys cannot select by a product, so this is the union over each depth that is a power of two. */
const hopelessMemories = range(Math.log2(HOPELESS_BITS) + 1)
  .map((power) => `r:SIZE>=${2 ** power} r:WIDTH>=${HOPELESS_BITS / 2 ** power} %i`)
  .join(" ");

/**
 * An instance that is marked `keep_hierarchy` is mapped by itself, so its cells stay its own, under
 * its name. There is no `-no-rw-check`: a memory must read what it read in simulation.
 */
const script = (top: string, isDense?: boolean): string =>
  [
    "delete t:$print t:$check",
    `synth_ecp5 -top ${top} ${synthesisOptions(isDense)} -run :map_ffram`,
    // The memories that are left fit no RAM. Without the large ones, the run soon ends.
    `select -set hopeless ${hopelessMemories} %% r:WR_PORTS>0 %i`,
    `select -write ${HOPELESS_LIST} @hopeless`,
    "delete @hopeless",
    // The last stage only renames cells, which takes long and hides their instance.
    `synth_ecp5 -top ${top} ${synthesisOptions(isDense)} -run map_ffram:check`,
    "setattr -unset keep_hierarchy",
    "setattr -mod -unset keep_hierarchy",
    "flatten",
    "delete t:$scopeinfo",
    "techmap t:$buf",
    "opt_clean",
    `json ${top}`,
  ].join("; ");

const TOO_LARGE: Diagnostic = {
  severity: "error",
  kind: "size",
  message: "The design is too large for an ECP5: its netlist is over 128 MB.",
};

const fitsNoRam = (memory: string): Diagnostic => ({
  severity: "error",
  kind: "size",
  message: `The memory ${memory} fits no RAM of an ECP5, and is too large to build from flip-flops. Give it at most two ports, with a register on what each reads. If both write, and no port reads a word while the other writes it, put (* no_rw_check *) before its declaration.`,
});

export async function mapToEcp5(
  yosys: Yosys,
  source: DesignSource,
  isDense?: boolean,
): Promise<Ecp5Mapping> {
  const flags = "--best-effort-hierarchy";
  const { diagnostics, run } = await elaborate(yosys, source, flags, script(source.top, isDense));
  if (!run) return { diagnostics };
  const memories = run.read(HOPELESS_LIST).match(/(?<=\/).+/g);
  if (memories) return { diagnostics: memories.map(fitsNoRam) };
  const netlist = objectIn(run, "creator");
  return netlist ? { diagnostics, netlist } : { diagnostics: [TOO_LARGE] };
}

export async function listPorts(yosys: Yosys, source: DesignSource): Promise<PortList> {
  const listing = `tee -q -o pqlab-ports.txt portlist ${source.top}`;
  const { diagnostics, run } = await elaborate(yosys, source, "", listing);
  const lines = run?.read("pqlab-ports.txt").matchAll(/^(\w+) \[(-?\d+):(-?\d+)\] (\S+)/gm);
  const ports = lines?.map(([, direction = "", left, right, name = ""]) => {
    return { name, direction, width: Math.abs(Number(left) - Number(right)) + 1 };
  });
  return { diagnostics, ports: ports?.toArray() };
}

/** The line that each of these cells came from. `source` must be one that can be simulated. */
export async function traceCells(
  yosys: Yosys,
  source: DesignSource,
  netlist: string,
  cells: readonly string[],
): Promise<Map<string, Place>> {
  const { circuit } = await readCircuit(yosys, source);
  const [module] = Object.values<MappedModule>(JSON.parse(netlist).modules);
  if (!circuit || !module) return new Map();
  const tracer = new Tracer(circuit, module);
  return new Map(
    cells.flatMap((cell) => {
      const { place } = circuit.parts[tracer.partOf(cell) ?? -1] ?? {};
      return place ? [[cell, place]] : [];
    }),
  );
}
