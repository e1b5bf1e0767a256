import type { Block, ModelLoader } from "../../wasm/platform.ts";
import type { Simulator } from "../../wasm/simulator.ts";

export function drive(simulator: Simulator, inputs: Record<string, number | bigint>): void {
  for (const [name, value] of Object.entries(inputs)) simulator.signal(name).set(value);
}

/** Holds one-bit inputs high for one cycle. */
export function pulse(simulator: Simulator, name: string): void {
  simulator.signal(name).set(1);
  simulator.step();
  simulator.signal(name).set(0);
}

export async function loadAndReset(load: ModelLoader, name: string): Promise<Block> {
  const block = await load(name);
  pulse(block.simulator, "rst_i");
  return block;
}
