// What every driver does at a simulated design's ports.
import type { Block, ModelLoader } from "../../wasm/platform.ts";
import type { Simulator } from "../../wasm/simulator.ts";
import type { Answer } from "../model/kernels.ts";

type Ports = Pick<Simulator, "signal" | "step">;

export function drive(simulator: Ports, inputs: Record<string, number | bigint>): void {
  for (const [name, value] of Object.entries(inputs)) simulator.signal(name).set(value);
}

/** Holds a one-bit input high for one cycle. */
export function pulse(simulator: Ports, name: string): void {
  simulator.signal(name).set(1);
  simulator.step();
  simulator.signal(name).set(0);
}

export async function loadAndReset(load: ModelLoader, name: string): Promise<Block> {
  const block = await load(name);
  pulse(block.simulator, "rst_i");
  return block;
}

export function countCycles<Result>(block: Simulator, work: () => Result): Answer<Result> {
  const before = block.cycle;
  const result = work();
  return { result, cycles: block.cycle - before };
}
