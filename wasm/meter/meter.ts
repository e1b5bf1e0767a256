import { STEPS_LEFT } from "./instrument.ts";

/** An allowance for our own work. */
export const UNLIMITED = Number.MAX_SAFE_INTEGER;

/** Reads and limits the work of one instance of an instrumented module. */
export class Meter {
  readonly #left: WebAssembly.Global;
  #allowed: bigint;
  #usedBefore = 0;

  constructor({ exports }: WebAssembly.Instance) {
    const left = exports[STEPS_LEFT];
    if (!(left instanceof WebAssembly.Global)) throw new Error("the module counts no steps");
    this.#left = left;
    this.#allowed = left.value;
  }

  /** All the steps that it has taken. */
  get used(): number {
    return this.#usedBefore + Number(this.#allowed - this.#left.value);
  }

  /** Every function of the instance then traps, until it is allowed more. */
  get isSpent(): boolean {
    return this.#left.value < 0n;
  }

  /** It may take this many more, whatever it had left. */
  allow(steps: number): void {
    this.#usedBefore = this.used;
    this.#allowed = BigInt(Math.floor(steps));
    this.#left.value = this.#allowed;
  }

  charge(steps: number): void {
    this.#left.value -= BigInt(steps);
  }
}

/** A number of steps, as a message gives it. */
export const showSteps = (steps: number): string =>
  `${steps.toLocaleString("en-US", { notation: "compact", compactDisplay: "long" })} steps`;

/** How deep a stack may go, and how much memory there is to be had, differ between machines. */
export const isMachineFault = (error: unknown): boolean =>
  error instanceof RangeError || (error instanceof Error && error.name === "InternalError");
