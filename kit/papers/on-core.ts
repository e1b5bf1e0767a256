// A paper's operation as one call to our coprocessor: everything in hardware.

import type { CoreFigures, OperationFigures } from "../drivers/core/figures.ts";
import type { Paper } from "./paper.ts";
import { type Partition, partition, referenceMicroseconds, type Settings } from "./partition.ts";
import type { Job } from "./profile.ts";

const CORE_KERNEL = "the core";

/** The core does the final standards, so a round-3 set is timed as its successor. */
const SUCCESSORS: Record<string, string> = {
  Kyber512: "ML-KEM-512",
  Kyber768: "ML-KEM-768",
  Kyber1024: "ML-KEM-1024",
  Dilithium5: "ML-DSA-87",
};

export function coreOperation(
  { operations }: CoreFigures,
  set: string,
  name: string,
): OperationFigures {
  const found = operations.find((one) => one.set === (SUCCESSORS[set] ?? set) && one.name === name);
  if (!found) throw new Error(`the core has no ${name} for ${set}`);
  return found;
}

/** `jobs` are what software would do instead. The link's model charges the loading. */
export function partitionOnCore(
  paper: Paper,
  jobs: readonly Job[],
  settings: Settings,
  { cycles, bytes_in, bytes_out }: OperationFigures,
): Partition {
  const inSoftware = referenceMicroseconds(jobs, settings);
  const call: Job = {
    kernel: CORE_KERNEL,
    units: 1,
    offload: {
      cycles,
      bytes: [bytes_in, bytes_out],
      words: [bytes_in / 4, bytes_out / 4],
      serialTrips: 1,
    },
  };
  return partition(paper, [call], {
    ...settings,
    inHardware: [CORE_KERNEL],
    microseconds: { [CORE_KERNEL]: inSoftware },
  });
}
