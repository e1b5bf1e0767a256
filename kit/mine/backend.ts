// A student's block as a place where the model's kernels can run.
import type { Polynomial } from "../../base/polynomial.ts";
import type { ModelLoader } from "../../wasm/platform.ts";
import { SimulationError, type Simulator } from "../../wasm/simulator.ts";
import type { VerilogTools } from "../../wasm/yosys/tools.ts";
import { SpongeDriver } from "../drivers/blocks/sponge.ts";
import { countCycles, loadAndReset } from "../drivers/ports.ts";
import type { Backend } from "../model/kernels.ts";
import type { MyBlock } from "./block.ts";
import { mixerOn, poweredAndReset, transformOn } from "./drivers.ts";
import { withMyRound } from "./keccak.ts";
import { layersOf } from "./layers.ts";

/** Twenty times what an operation needs. A broken hash can make rejection sampling go on for ever. */
const MAX_SPONGE_CYCLES = 100_000;

function spongeKernel(sponge: Simulator): Backend["kernels"] {
  const driver = new SpongeDriver(sponge);
  return {
    sponge(...args) {
      if (sponge.cycle > MAX_SPONGE_CYCLES)
        throw new SimulationError("sampling never ends: the hash gives too few numbers below q");
      return countCycles(sponge, () => driver.read(...args));
    },
  };
}

/** For one operation. Kernels that the block has no part in are left to other backends. */
export async function mineBackend(
  { kind, design, files }: MyBlock,
  load: ModelLoader,
  tools: VerilogTools,
): Promise<Backend> {
  if (kind === "keccak-round") {
    const { simulator } = await loadAndReset(withMyRound(load, tools, design, files), "sponge");
    return { name: "mine", kernels: spongeKernel(simulator) };
  }
  const block = await poweredAndReset(design);
  const transform = (f: Polynomial): Polynomial =>
    kind === "ntt" ? transformOn(block, f) : (layersOf(f, mixerOn(block, kind)).at(-1) ?? []);
  return { name: "mine", kernels: { ntt: (f) => countCycles(block, () => transform(f)) } };
}
