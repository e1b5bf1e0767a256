// A fixed-against-random t-test on simulated power: toggled bits, and noise. See docs/leakage.md.
import { seededRandom } from "../../../base/random.ts";

/** The mean and variance of a stream of samples. */
export class Moments {
  count = 0;
  #sum = 0;
  #squares = 0;

  add(sample: number): void {
    this.count++;
    this.#sum += sample;
    this.#squares += sample * sample;
  }

  get mean(): number {
    return this.#sum / this.count;
  }

  get variance(): number {
    return (this.#squares - this.#sum * this.mean) / (this.count - 1);
  }
}

export function welch(a: Moments, b: Moments): number {
  return (a.mean - b.mean) / Math.sqrt(a.variance / a.count + b.variance / b.count);
}

const STEPS = 2 ** 30;

/** Draws from the standard normal distribution, by Box and Muller's method. */
export function seededNoise(seed: number): () => number {
  const random = seededRandom(seed);
  const share = (): number => random(1, STEPS) / STEPS;
  return () => Math.sqrt(-2 * Math.log(share())) * Math.cos(2 * Math.PI * share());
}

/** One group's traces. Probe 0 sees the whole design, and each of the others sees one net. */
export class TraceGroup {
  readonly #noise: () => number;
  /** By cycle, and then by probe. */
  readonly #moments: Moments[][] = [];

  constructor(noise: () => number) {
    this.#noise = noise;
  }

  add(cycle: number, toggles: readonly number[]): void {
    const samples = [toggles.reduce((sum, each) => sum + each, 0), ...toggles];
    this.#moments[cycle] ??= samples.map(() => new Moments());
    for (const [probe, sample] of samples.entries())
      this.#moments[cycle][probe]?.add(sample + this.#noise());
  }

  /** t by cycle, and then by probe. */
  against(other: TraceGroup): number[][] {
    return this.#moments.map((probes, cycle) =>
      probes.map((own, probe) => welch(own, other.#moments[cycle]?.[probe] ?? new Moments())),
    );
  }
}
