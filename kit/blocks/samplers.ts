// Drives pq_cbd and pq_reject at their ports.
import { wordOf } from "../../wasm/little-endian.ts";
import { SimulationError, type Simulator } from "../../wasm/simulator.ts";
import { drive, pulse } from "./ports.ts";

/** Offers the words with no gaps, and takes every result, until `isOver`. */
function stream(
  sampler: Simulator,
  words: ArrayLike<number>,
  isOver: (allTaken: boolean) => boolean,
): number[] {
  const isHigh = (name: string): boolean => Boolean(sampler.signal(name).get());
  const limit = sampler.cycle + 10 + 4 * words.length;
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

export function sampleCbd(cbd: Simulator, eta: number, data: Uint8Array): number[] {
  drive(cbd, { eta_i: eta });
  return stream(cbd, data, () => Boolean(cbd.signal("done_o").get()));
}

/** Ends early, with fewer values, if the bytes run out. */
export function sampleUniform(reject: Simulator, data: Uint8Array, wanted: number): number[] {
  const words = Array.from({ length: Math.floor(data.length / 3) }, (_, at) =>
    Number(wordOf(data.subarray(3 * at, 3 * at + 3))),
  );
  drive(reject, { wanted_i: wanted });
  const [done, empty] = [reject.signal("done_o"), reject.signal("empty_o")];
  return stream(reject, words, (allTaken) => Boolean(done.get() || (allTaken && empty.get())));
}
