import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";

/** A whole number from low to high, both included. */
export type Random = (low: number, high: number) => number;

/** For examples and statistics, not for keys. */
export function seededRandom(seed: number): Random {
  const generator = xoroshiro128plus(seed);
  // Nearby seeds begin with alike outputs.
  generator.jump();
  return (low, high) => uniformInt(generator, low, high);
}
