// Drives the samplers at their ports.

import { SimulationError, type Simulator } from "../../../wasm/simulator.ts";
import { drive, pulse } from "../ports.ts";
import { numbersIn } from "../words.ts";

/** Offers the words with no gaps, and takes every result, until `isOver`. */
function stream(
  sampler: Simulator,
  words: ArrayLike<number>,
  isOver: (allTaken: boolean) => boolean,
  unloadCycles = 0,
): number[] {
  const isHigh = (name: string): boolean => Boolean(sampler.signal(name).get());
  const limit = sampler.cycle + 10 + 4 * words.length + unloadCycles;
  const results: number[] = [];
  pulse(sampler, "start_i");
  for (let taken = 0; !isOver(taken === words.length); sampler.step()) {
    if (sampler.cycle > limit) throw new SimulationError("the sampler never finished");
    const offered = taken < words.length;
    drive(sampler, { in_valid_i: Number(offered), in_data_i: words[taken] ?? 0, out_ready_i: 1 });
    if (offered && isHigh("in_ready_o")) taken++;
    if (isHigh("out_valid_o")) results.push(sampler.signal("out_data_o").get());
  }
  drive(sampler, { in_valid_i: 0 });
  return results;
}

/** Bytes that do not fill a last word are not offered. */
function wholeWords(data: Uint8Array, size: number): number[] {
  return numbersIn(data.subarray(0, data.length - (data.length % size)), size);
}

const untilDone = (sampler: Simulator, words: ArrayLike<number>): number[] =>
  stream(sampler, words, () => Boolean(sampler.signal("done_o").get()));

/** Ends early, with fewer values, if the bytes run out. */
function untilDoneOrDry(sampler: Simulator, words: ArrayLike<number>, unloadCycles = 0): number[] {
  const done = sampler.signal("done_o");
  const empty = sampler.signal("empty_o");
  return stream(
    sampler,
    words,
    (allTaken) => Boolean(done.get() || (allTaken && empty.get())),
    unloadCycles,
  );
}

export function sampleCbd(cbd: Simulator, eta: number, data: Uint8Array): number[] {
  drive(cbd, { eta_i: eta });
  return untilDone(cbd, data);
}

export function sampleUniform(reject: Simulator, data: Uint8Array, wanted: number): number[] {
  drive(reject, { wanted_i: wanted });
  return untilDoneOrDry(reject, wholeWords(data, 3));
}

export function sampleBounded(
  block: Simulator,
  eta: number,
  data: Uint8Array,
  wanted: number,
): number[] {
  drive(block, { eta_i: eta, wanted_i: wanted });
  return untilDoneOrDry(block, data);
}

export function sampleMask(mask: Simulator, bits: number, data: Uint8Array): number[] {
  drive(mask, { c_i: bits });
  return untilDone(mask, wholeWords(data, 4));
}

export function sampleBall(ball: Simulator, tau: number, data: Uint8Array): number[] {
  drive(ball, { tau_i: tau });
  // Its 256 coefficients come out only once all the signs are placed.
  return untilDoneOrDry(ball, data, 256);
}
