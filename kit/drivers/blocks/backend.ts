import type { Polynomial } from "../../../base/polynomial.ts";
import { ML_KEM_RING, residues } from "../../../base/polynomial.ts";
import type { ModelLoader } from "../../../wasm/platform.ts";
import type { Backend } from "../../model/kernels.ts";
import { countCycles, loadAndReset } from "../ports.ts";
import { dsaKernels } from "./dsa.ts";
import { multiplyPairs, transform } from "./ntt.ts";
import { OnDemand } from "./on-demand.ts";
import { compress, pointwise } from "./pointwise.ts";
import { sampleCbd, sampleUniform } from "./samplers.ts";
import { SpongeDriver } from "./sponge.ts";

const reduced = (f: Polynomial): Polynomial => residues(f, ML_KEM_RING.q);

/** Both standards' kernels on their RTL blocks, but for ML-KEM's sums and compression. */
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
      ntt: (f) => countCycles(ntt, () => transform(ntt, reduced(f), false)),
      inverse_ntt: (f) => countCycles(ntt, () => transform(ntt, reduced(f), true)),
      multiply_ntts: (f, g) =>
        countCycles(basemul, () => multiplyPairs(basemul, reduced(f), reduced(g))),
      ...dsaKernels(load, butterflies),
    },
  };
}

/** `blocksBackend`, with ML-KEM's sums and compression too: every kernel that has a teaching block, on that block. */
export async function everyBlockBackend(load: ModelLoader): Promise<Backend> {
  const { name, kernels } = await blocksBackend(load);
  const adder = new OnDemand(load, "pointwise");
  const compressor = new OnDemand(load, "compress");
  return {
    name,
    kernels: {
      ...kernels,
      add: (f, g) => adder.run(pointwise, "add", ML_KEM_RING.q, f, g),
      subtract: (f, g) => adder.run(pointwise, "subtract", ML_KEM_RING.q, f, g),
      compress: (d, f) => compressor.run(compress, "compress", d, f),
      decompress: (d, f) => compressor.run(compress, "decompress", d, f),
    },
  };
}
