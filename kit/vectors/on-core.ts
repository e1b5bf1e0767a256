// Stands where the model does, and has the coprocessor do each operation whole.
import type { Core } from "../drivers/core/core.ts";
import { CORE_SETS } from "../drivers/core/packets.ts";
import { type Computer, Unsupported } from "./cases.ts";

export function coreComputer(core: Core): Computer {
  async function run(operation: Parameters<Computer["run"]>[0], set: string, ...inputs: unknown[]) {
    if (!CORE_SETS.some((name) => name === set))
      throw new Unsupported(`the core does ML-KEM and ML-DSA, and not ${set}`);
    return Reflect.apply(core[operation], core, [set, ...inputs]);
  }

  return {
    get cycles() {
      return core.cycles;
    },
    run: run as Computer["run"],
    kernel: () => Promise.reject(new Unsupported("the core does whole operations, and no hash")),
  };
}
