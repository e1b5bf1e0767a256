// The paper's two partitions, each as something that the partition explorer can time.

import type { Paper } from "../paper.ts";
import { type Partition, partition, referenceMicroseconds, type Settings } from "../partition.ts";
import { type CallTree, type Job, jobsOf } from "../profile.ts";
import { designOf, type Variant, WHOLE_KEM } from "./designs.ts";
import type { HlsRun } from "./exchange.ts";
import { BATCH } from "./published.ts";

export interface System {
  paper: Paper;
  profile: CallTree;
  settings: Settings;
}

export const PARTITIONS = ["software", "ntt", "whole"] as const;
export type PartitionName = (typeof PARTITIONS)[number];
export const PARTITION_LABELS: Record<PartitionName, string> = {
  software: "All software",
  ntt: "NTT kernel only",
  whole: "Whole design",
};

const TRANSFORMS = ["ntt", "inverse"];
export const isTransform = ({ kernel }: Job): boolean => TRANSFORMS.includes(kernel);

export function systemOf(paper: Paper, run: HlsRun, operation: string, settings: Settings): System {
  const profile = run.profiles[operation];
  if (!profile) throw new Error(`the run has no ${operation}`);
  return { paper, profile, settings };
}

export function withVariant(system: System, run: HlsRun, variant: Variant): System {
  const { forward, inverse } = run.variants[variant];
  const retimed = (job: Job): Job => {
    if (!isTransform(job) || !job.offload) return job;
    const { cycles } = job.kernel === "ntt" ? forward : inverse;
    return { ...job, offload: { ...job.offload, cycles } };
  };
  const within = ({ name, inside }: CallTree): CallTree => ({
    name,
    inside: inside.map((item) => ("inside" in item ? within(item) : retimed(item))),
  });
  const kernels = system.paper.kernels.map((kernel) =>
    TRANSFORMS.includes(kernel.id) ? { ...kernel, parts: [designOf(variant)] } : kernel,
  );
  return { ...system, paper: { ...system.paper, kernels }, profile: within(system.profile) };
}

/** The operation as one call, which in software costs what all of its kernels do. */
export function asOneCall(system: System, run: HlsRun, operation: string): System {
  const { paper, profile, settings } = system;
  const microseconds = referenceMicroseconds(jobsOf(profile), settings);
  const whole = {
    id: "whole",
    label: "All of ML-KEM",
    unit: "operation",
    microseconds,
    source: "The sum of its kernels",
    parts: [WHOLE_KEM],
  };
  return {
    paper: { ...paper, kernels: [whole] },
    profile: {
      ...profile,
      inside: [{ kernel: whole.id, units: 1, offload: run.whole[operation] }],
    },
    settings: { ...settings, inHardware: [whole.id], microseconds: { [whole.id]: microseconds } },
  };
}

/**
 * An encapsulation, as the paper measures it. Only the whole design gets its batch at once: with
 * the kernel alone, software waits for each transform.
 */
export function asMeasured(system: System, run: HlsRun): Record<PartitionName, Partition> {
  const timed = ({ paper, profile, settings }: System, changes: Partial<Settings>): Partition =>
    partition(paper, jobsOf(profile), { ...settings, ...changes });
  return {
    software: timed(system, { inHardware: [], batch: 1 }),
    ntt: timed(system, { inHardware: TRANSFORMS, batch: 1 }),
    whole: timed(asOneCall(system, run, "Encaps"), { batch: BATCH }),
  };
}

export const batchMilliseconds = (secondsEach: number): number => 1000 * BATCH * secondsEach;
