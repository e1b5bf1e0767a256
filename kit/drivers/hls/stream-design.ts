// A compiled design of hls/blocks, simulated: a request goes in on one stream, a reply out on another.

import { showDiagnostic } from "../../../base/diagnostic.ts";
import type { Files } from "../../../base/files.ts";
import { GENERATED } from "../../../hls/hardware.ts";
import { powerUp } from "../../../wasm/netlist/simulator.ts";
import type { DesignSource } from "../../../wasm/yosys/slang.ts";
import type { VerilogTools } from "../../../wasm/yosys/tools.ts";
import { bytesOfNumber, numbersIn } from "../words.ts";
import { type CallOptions, Cosimulation } from "./cosim.ts";

export const STREAM_TOP = "dut";

export interface Reply {
  words: number[];
  /** Simulated, from the start to the cycle of `ap_done`, transfers included. Null in C simulation. */
  cycles: number | null;
}

export type StreamDesign = (request: readonly number[]) => Reply;

export function generatedSource(files: Files): DesignSource {
  return { files, top: STREAM_TOP, ...GENERATED };
}

/** For Verilog that we wrote or generated, where an error is a fault of ours. */
export async function compileOurs(tools: VerilogTools, source: DesignSource) {
  const { design, diagnostics } = await tools.compile(source);
  if (!design) throw new Error(diagnostics.map(showDiagnostic).join("\n"));
  return design.program;
}

export async function simulateStreams(
  tools: VerilogTools,
  verilog: Files,
  options: CallOptions = {},
): Promise<StreamDesign> {
  const program = await compileOurs(tools, generatedSource(verilog));
  const cosimulation = new Cosimulation(await powerUp(program, { seed: 1 }));
  return (request) => {
    const { outputs, unread, latency } = cosimulation.call({ strm_in: request }, options);
    const left = unread.strm_in?.length;
    if (left) throw new Error(`the design left ${left} words of its request unread`);
    return { words: (outputs.strm_out ?? []).map(Number), cycles: latency };
  };
}

const WORD_BYTES = 4;

/** Bytes as a stream's words. Zeros fill the last. */
export const wordsOf = (bytes: Uint8Array): number[] => numbersIn(bytes, WORD_BYTES);

export const bytesOf = (words: readonly number[]): Uint8Array =>
  Uint8Array.from(words.flatMap((word) => bytesOfNumber(word, WORD_BYTES)));
