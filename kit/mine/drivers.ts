// Drives a student's block at the ports that its lab fixes.

import type { Polynomial } from "../../base/polynomial.ts";
import { ML_KEM_RING } from "../../base/polynomial.ts";
import { powerUp } from "../../wasm/netlist/simulator.ts";
import { SimulationError, type Simulator } from "../../wasm/simulator.ts";
import type { Design } from "../../wasm/yosys/compile.ts";
import { loadPolynomial, unloadPolynomial } from "../drivers/blocks/ntt.ts";
import { drive, pulse } from "../drivers/ports.ts";
import type { BlockKind } from "./kinds.ts";
import { type Mixer, type Operands, sumAndDifference } from "./layers.ts";

const RESET_CYCLES = 20;
const MAX_LATENCY = 16;
/** As in labs/ntt/checks.py. */
const MAX_TRANSFORM_CYCLES = 50_000;
const READ_CYCLES = 2;

export async function poweredAndReset({ program }: Design): Promise<Simulator> {
  const block = await powerUp(program, { seed: 1 });
  const inputs = block.signals.filter(({ role }) => role === "input");
  for (const { name } of inputs) block.signal(name).set(Number(name === "rst_i"));
  if (!inputs.some(({ name }) => name === "rst_i")) return block;
  block.run(RESET_CYCLES);
  drive(block, { rst_i: 0 });
  return block;
}

interface Operator {
  inputs(operands: Operands): Record<string, number>;
  outputs(block: Simulator, operands: Operands): readonly [number, number];
  /** The ports worth seeing in a waveform. */
  shown: string[];
}

const read = (block: Simulator, name: string): number => block.signal(name).get();

/** The blocks that do all or part of one butterfly. Software does the rest of it. */
export const OPERATORS = {
  fqmul: {
    inputs: ({ b, zeta }) => ({ a_i: b, b_i: (zeta * 2 ** 16) % ML_KEM_RING.q }),
    // Its result is a signed number of 16 bits.
    outputs: (block, { a }) => sumAndDifference(a, (read(block, "r_o") << 16) >> 16),
    shown: ["valid_i", "a_i", "b_i", "valid_o", "r_o"],
  },
  reducer: {
    inputs: ({ b, zeta }) => ({ x_i: b * zeta }),
    outputs: (block, { a }) => sumAndDifference(a, read(block, "r_o")),
    shown: ["x_i", "r_o"],
  },
  butterfly: {
    inputs: ({ a, b, zeta }) => ({ a_i: a, b_i: b, zeta_i: zeta }),
    outputs: (block) => [read(block, "a_o"), read(block, "b_o")],
    shown: ["a_i", "b_i", "valid_o", "a_o", "b_o"],
  },
} satisfies Partial<Record<BlockKind, Operator>>;

/** One butterfly a cycle. The cycle in which each result came is added to `cycles`. */
export function mixerOn(
  block: Simulator,
  kind: keyof typeof OPERATORS,
  cycles: number[] = [],
): Mixer {
  const { inputs, outputs }: Operator = OPERATORS[kind];
  const hasValid = kind !== "reducer";
  return (operands) => {
    const results: ReturnType<Mixer> = [];
    for (let at = 0; results.length < operands.length; at++) {
      if (at > operands.length + MAX_LATENCY)
        throw new SimulationError("valid_o did not rise for every input");
      const given = operands[at];
      if (given) drive(block, inputs(given));
      if (hasValid) drive(block, { valid_i: Number(Boolean(given)) });
      if (!hasValid || read(block, "valid_o")) {
        results.push(outputs(block, operands[results.length] as Operands));
        cycles.push(block.cycle);
      }
      block.step();
    }
    return results;
  };
}

export function startAndFinish(ntt: Simulator): void {
  pulse(ntt, "start_i");
  ntt.runUntil("done_o", MAX_TRANSFORM_CYCLES);
}

export function readPolynomial(ntt: Simulator): number[] {
  return unloadPolynomial(ntt, ML_KEM_RING.n, READ_CYCLES);
}

export function transformOn(ntt: Simulator, f: Polynomial): number[] {
  loadPolynomial(ntt, f);
  startAndFinish(ntt);
  return readPolynomial(ntt);
}
