// Our Keccak blocks, with a student's round inside in place of ours.

import { isError, showDiagnostic } from "../../base/diagnostic.ts";
import { InputError } from "../../base/errors.ts";
import type { Files } from "../../base/files.ts";
import { powerUp } from "../../wasm/netlist/simulator.ts";
import type { ModelLoader } from "../../wasm/platform.ts";
import type { Design } from "../../wasm/yosys/compile.ts";
import type { VerilogTools } from "../../wasm/yosys/tools.ts";

const OUR_ROUND = "keccak/pq_keccak_round.sv";
const INNER_STEPS = ["theta", "rho", "pi", "chi"];

/** One vector of 1,600 bits, or an array of 25 lanes from 0. */
function holdsState({
  width,
  depth,
  dimensions = [],
}: Design["program"]["signals"][number]): boolean {
  if (!depth) return width === 1600;
  const isFromZero = dimensions.length === 1 && Boolean(dimensions[0]?.includes(0));
  return depth === 25 && width === 64 && isFromZero;
}

/** It has our round's name, ports and wires. A step is there only if the student has named it so. */
function wrapper({ top, program }: Design): string {
  const steps = program.signals.filter(
    (signal) => INNER_STEPS.includes(signal.name) && holdsState(signal),
  );
  const sources = [
    ["lanes", "state_i[64*i+:64]"],
    ["iota", "state_o[64*i+:64]"],
    ...steps.map(({ name, depth }) => [
      name,
      depth ? `u_mine.${name}[i]` : `64'(u_mine.${name} >> 64 * i)`,
    ]),
  ];
  return [
    "module pq_keccak_round (input wire [1599:0] state_i, input wire [63:0] rc_i, output wire [1599:0] state_o);",
    `  ${top} u_mine (.state_i, .rc_i, .state_o);`,
    `  wire [63:0] ${sources.map(([name]) => `${name}[25]`).join(", ")};`,
    "  for (genvar i = 0; i < 25; i++) begin : g_lane",
    ...sources.map(([name, source]) => `    assign ${name}[i] = ${source};`),
    "  end",
    "endmodule",
  ].join("\n");
}

/** Loads models as `load` does, but those that hold a Keccak round are rebuilt round the student's. */
export function withMyRound(
  load: ModelLoader,
  tools: VerilogTools,
  design: Design,
  files: Files,
): ModelLoader {
  return async (name) => {
    const ours = await load(name);
    if (!(OUR_ROUND in ours.info.sources)) return ours;
    const info = {
      ...ours.info,
      sources: { ...ours.info.sources, [OUR_ROUND]: wrapper(design), ...files },
    };
    const built = await tools.compile({
      top: info.top,
      parameters: info.parameters,
      files: info.sources,
    });
    if (!built.design)
      throw new InputError(built.diagnostics.filter(isError).map(showDiagnostic)[0]);
    return { info, simulator: await powerUp(built.design.program) };
  };
}
