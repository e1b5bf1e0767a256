// A compiled design of hls/blocks, simulated: a request goes in on one stream, a reply out on another.

import { showDiagnostic } from "../../../base/diagnostic.ts";
import type { Files } from "../../../base/files.ts";
import { GENERATED } from "../../../hls/hardware.ts";
import { powerUp } from "../../../wasm/netlist/simulator.ts";
import type { DesignSource } from "../../../wasm/yosys/slang.ts";
import type { VerilogTools } from "../../../wasm/yosys/tools.ts";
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

export async function simulateStreams(
  tools: VerilogTools,
  verilog: Files,
  options: CallOptions = {},
): Promise<StreamDesign> {
  const { design, diagnostics } = await tools.compile(generatedSource(verilog));
  if (!design) throw new Error(diagnostics.map(showDiagnostic).join("\n"));
  const cosimulation = new Cosimulation(await powerUp(design.program, { seed: 1 }));
  return (request) => {
    const { outputs, unread, latency } = cosimulation.call({ strm_in: request }, options);
    const left = unread.strm_in?.length;
    if (left) throw new Error(`the design left ${left} words of its request unread`);
    return { words: (outputs.strm_out ?? []).map(Number), cycles: latency };
  };
}

/** Low byte first. The last word is filled with zeros. */
export function wordsOf(bytes: Uint8Array): number[] {
  const padded = new Uint8Array(4 * Math.ceil(bytes.length / 4));
  padded.set(bytes);
  const view = new DataView(padded.buffer);
  return Array.from({ length: padded.length / 4 }, (_, at) => view.getUint32(4 * at, true));
}

export function bytesOf(words: readonly number[]): Uint8Array {
  const view = new DataView(new ArrayBuffer(4 * words.length));
  for (const [at, word] of words.entries()) view.setUint32(4 * at, word, true);
  return new Uint8Array(view.buffer);
}
