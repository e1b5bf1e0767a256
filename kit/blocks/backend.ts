import type { ModelLoader } from "../../wasm/platform.ts";
import type { Simulator } from "../../wasm/simulator.ts";
import type { Answer, Backend } from "../model/kernels.ts";
import { multiplyPairs, transform } from "./ntt.ts";
import { loadAndReset } from "./ports.ts";
import { sampleCbd, sampleUniform } from "./samplers.ts";
import { SpongeDriver } from "./sponge.ts";

export function countCycles<Result>(block: Simulator, work: () => Result): Answer<Result> {
  const before = block.cycle;
  return { result: work(), cycles: block.cycle - before };
}

/** Every kernel that has an RTL block, on that block. */
export async function blocksBackend(load: ModelLoader, butterflies = 1): Promise<Backend> {
  const block = async (name: string) => (await loadAndReset(load, name)).simulator;
  const ntt = await block(`ntt-${butterflies}`);
  const basemul = await block("basemul");
  const sponge = await block("sponge");
  const cbd = await block("cbd");
  const reject = await block("reject");
  const hashes = new SpongeDriver(sponge);
  return {
    name: "blocks",
    kernels: {
      sponge: (...args) => countCycles(sponge, () => hashes.read(...args)),
      sample_cbd: (eta, data) => countCycles(cbd, () => sampleCbd(cbd, eta, data)),
      sample_uniform: (data, wanted) =>
        countCycles(reject, () => sampleUniform(reject, data, wanted)),
      ntt: (f) => countCycles(ntt, () => transform(ntt, f, false)),
      inverse_ntt: (f) => countCycles(ntt, () => transform(ntt, f, true)),
      multiply_ntts: (f, g) => countCycles(basemul, () => multiplyPairs(basemul, f, g)),
    },
  };
}
