// What a metered module sees of time and chance. Both are the same on every machine.
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { Meter } from "./meter.ts";

const NANOSECONDS_A_STEP = 2;
/** A module sleeps by reading the clock again and again, which is slow, and so is charged for. */
const STEPS_A_READING = 100;
const FIRST_NANOSECOND = BigInt(Date.UTC(2026, 0)) * 1_000_000n;
const WALL_CLOCK = 0;

export class World {
  #instance?: { meter: Meter; memory: WebAssembly.Memory };
  #random = xoroshiro128plus(0);

  get meter(): Meter {
    return this.#attached.meter;
  }

  get #attached() {
    if (!this.#instance) throw new Error("the module has not been instantiated");
    return this.#instance;
  }

  attach(instance: WebAssembly.Instance): void {
    const memory = instance.exports.memory as WebAssembly.Memory;
    this.#instance = { meter: new Meter(instance), memory };
  }

  get megabytes(): number {
    return this.#attached.memory.buffer.byteLength / 2 ** 20;
  }

  restartChance(seed: number): void {
    this.#random = xoroshiro128plus(seed);
  }

  bytes(address: number, length: number): Uint8Array {
    return new Uint8Array(this.#attached.memory.buffer, address >>> 0, length);
  }

  /** Since the module started. Time passes only as it works. */
  nanoseconds(): number {
    this.meter.charge(STEPS_A_READING);
    return NANOSECONDS_A_STEP * this.meter.used;
  }

  wallNanoseconds(): bigint {
    return FIRST_NANOSECOND + BigInt(this.nanoseconds());
  }

  /** These take the place of WASI's own. */
  readonly wasi = {
    clock_time_get: (clock: number, _precision: bigint, address: number): number => {
      const now = clock === WALL_CLOCK ? this.wallNanoseconds() : BigInt(this.nanoseconds());
      new DataView(this.#attached.memory.buffer).setBigUint64(address >>> 0, now, true);
      return 0;
    },
    random_get: (address: number, length: number): number => {
      const bytes = this.bytes(address, length);
      for (let at = 0; at < length; at++) bytes[at] = this.#random.next() >>> 24;
      this.meter.charge(length);
      return 0;
    },
  };
}
