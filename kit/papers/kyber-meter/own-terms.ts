// Kyber-512's times from the paper's own tables, with nothing of ours but the calls in the trace.

import { sumBy } from "es-toolkit";
import type { Job } from "../profile.ts";
import { BLOCKS, type BlockName, PUBLISHED_DMA } from "./published.ts";

/** The published block that a job's kernel is, lone or not. */
export const blockOf = ({ kernel }: Job): BlockName | undefined => {
  const name = kernel.replace(/-lone$/, "");
  return name in BLOCKS ? (name as BlockName) : undefined;
};

/** Milliseconds that Table 5 says are saved. A lone polynomial is half a call, but waits as long. */
export function publishedSaving(jobs: readonly Job[], movesLoneOnes: boolean): number {
  const saving = (job: Job): number => {
    const block = blockOf(job);
    if (!block || (job.kernel !== block && !movesLoneOnes)) return 0;
    const { software, hardware, units } = BLOCKS[block];
    const share = job.units / units;
    const wait = PUBLISHED_DMA.latencyMicroseconds;
    const savedApartFromWait = software - (hardware - wait);
    return share * savedApartFromWait - wait;
  };
  return sumBy(jobs, saving) / 1000;
}
