// Seeded choices, for the generators of C++.
import { type Random, seededRandom } from "../../../base/random.ts";

export class Dice {
  readonly between: Random;

  constructor(seed: number) {
    this.between = seededRandom(seed);
  }

  below(limit: number): number {
    return this.between(0, limit - 1);
  }

  oneIn(count: number): boolean {
    return this.below(count) === 0;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)] as T;
  }

  /** Runs one of the choices. */
  run<T>(...choices: (() => T)[]): T {
    return this.pick(choices)();
  }

  /** Unsigned, and often a corner: 0, 1, all ones, either side of the sign bit, or a short number. */
  bits(width: number): bigint {
    let any = 0n;
    for (let have = 0; have < width; have += 16) any = (any << 16n) | BigInt(this.below(2 ** 16));
    const sign = 1n << BigInt(width - 1);
    const corners = [0n, 1n, -1n, sign, sign - 1n, any & 7n, any >> BigInt(this.below(width))];
    return BigInt.asUintN(width, this.oneIn(3) ? this.pick(corners) : any);
  }
}
