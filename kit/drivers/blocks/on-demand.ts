import type { Block, ModelLoader } from "../../../wasm/platform.ts";
import type { Simulator } from "../../../wasm/simulator.ts";
import type { Answer } from "../../model/kernels.ts";
import { countCycles, loadAndReset } from "../ports.ts";

/** A block that is loaded only when it is first given work. */
export class OnDemand {
  readonly #load: ModelLoader;
  readonly #name: string;
  #loading?: Promise<Block>;

  constructor(load: ModelLoader, name: string) {
    this.#load = load;
    this.#name = name;
  }

  /** Calls a driver with the block and these arguments, and counts the cycles that it takes. */
  async run<Args extends unknown[], Result>(
    driver: (block: Simulator, ...args: Args) => Result,
    ...args: Args
  ): Promise<Answer<Result>> {
    this.#loading ??= loadAndReset(this.#load, this.#name);
    const { simulator } = await this.#loading;
    return countCycles(simulator, () => driver(simulator, ...args));
  }
}
