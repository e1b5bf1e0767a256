// The valid_i and valid_o ports that every pipelined block has.
import { SimulationError, type Simulator } from "../../../wasm/simulator.ts";
import { drive } from "../ports.ts";

const LATENCY_LIMIT = 100;

/** Gives one input a cycle with valid_i, and returns the outputs at each valid_o. */
export function throughPipeline(
  block: Simulator,
  inputs: readonly Record<string, number>[],
  outputs: readonly string[],
): number[][] {
  const validIn = block.signal("valid_i");
  const validOut = block.signal("valid_o");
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
