import type { Block, ModelLoader } from "../../../wasm/platform.ts";
import { SimulationError, type Simulator } from "../../../wasm/simulator.ts";
import type { Answer } from "../../model/kernels.ts";

const LATENCY_LIMIT = 100;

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

/** Gives one input a cycle with valid_i, and returns the outputs at each valid_o. */
export function throughPipeline(
  block: Simulator,
  inputs: readonly Record<string, number>[],
  outputs: readonly string[],
): number[][] {
  const [validIn, validOut] = [block.signal("valid_i"), block.signal("valid_o")];
  const ports = outputs.map((name) => block.signal(name));
  const results: number[][] = [];
  for (let at = 0; results.length < inputs.length; at++) {
    if (at > inputs.length + LATENCY_LIMIT) throw new SimulationError("valid_o stayed low");
    drive(block, inputs[at] ?? {});
    validIn.set(Number(at < inputs.length));
    block.step();
    if (validOut.get()) results.push(ports.map((port) => port.get()));
  }
  return results;
}

export function countCycles<Result>(block: Simulator, work: () => Result): Answer<Result> {
  const before = block.cycle;
  return { result: work(), cycles: block.cycle - before };
}

/** Makes kernels of a block that is loaded only when one of them is first called. */
export function onDemand(load: ModelLoader, name: string) {
  let loading: Promise<Block> | undefined;
  return <Args extends unknown[], Result>(work: (block: Simulator, ...args: Args) => Result) =>
    async (...args: Args): Promise<Answer<Result>> => {
      loading ??= loadAndReset(load, name);
      const { simulator } = await loading;
      return countCycles(simulator, () => work(simulator, ...args));
    };
}
