// The time that a recorded run would take under any split between software and hardware.

import { sumBy } from "es-toolkit";
import { type HostLink, transferOf } from "./links.ts";
import type { Paper } from "./paper.ts";
import type { Job } from "./profile.ts";

export interface Settings {
  inHardware: readonly string[];
  link: HostLink;
  /** Operations that run side by side, so that their calls share each round trip. */
  batch: number;
  processorMegahertz: number;
  logicMegahertz: number;
  /** For a unit of each kernel, at the paper's processor clock. */
  microseconds: Readonly<Record<string, number>>;
}

export function presetOf(paper: Paper): Settings {
  return {
    inHardware: paper.kernels.filter(({ inPaper }) => inPaper).map(({ id }) => id),
    link: paper.link,
    batch: 1,
    processorMegahertz: paper.processor.megahertz,
    logicMegahertz: paper.logicMegahertz,
    microseconds: Object.fromEntries(
      paper.kernels.map((kernel) => [kernel.id, kernel.microseconds]),
    ),
  };
}

const ACTIVITIES = ["software", "wait", "transfer", "logic"] as const;
export type Activity = (typeof ACTIVITIES)[number];

/** Seconds for each operation. Where activities overlap, the slowest is charged. */
export type Split = Record<Activity, number>;

/** In seconds from the start of the batch. */
export interface Span {
  activity: Activity;
  start: number;
  end: number;
}

export interface TimedJob extends Job {
  start: number;
  spans: Span[];
  split: Split;
}

interface KernelTimes {
  calls: number;
  software: number;
  /** If it were in hardware: the paper's β, the share of time saved, and γ, the share spent working. */
  beta?: number;
  gamma?: number;
}

/** Times are in seconds, for each operation of the batch. */
export interface Partition {
  jobs: TimedJob[];
  allSoftware: number;
  seconds: number;
  split: Split;
  speedUp: number;
  /** The speed-up if what was moved took no time at all. */
  amdahl: number;
  /** The share of time saved. */
  alpha: number;
  kernels: Map<string, KernelTimes>;
}

export const secondsIn = (split: Split): number => sumBy(ACTIVITIES, (activity) => split[activity]);

export function softwareSeconds(paper: Paper, settings: Settings, { kernel, units }: Job): number {
  const microseconds = settings.microseconds[kernel];
  if (microseconds === undefined) throw new Error(`the cost table lacks ${kernel}`);
  return (units * microseconds * 1e-6 * paper.processor.megahertz) / settings.processorMegahertz;
}

/** What some calls cost in software, at the paper's own processor clock. */
export function referenceMicroseconds(jobs: readonly Job[], { microseconds }: Settings): number {
  return sumBy(jobs, ({ kernel, units }) => units * (microseconds[kernel] ?? 0));
}

type Timing = Pick<TimedJob, "spans" | "split">;

function inSoftware(seconds: number, batch: number): Timing {
  return {
    spans: [{ activity: "software", start: 0, end: batch * seconds }],
    split: { software: seconds, wait: 0, transfer: 0, logic: 0 },
  };
}

/** Only a pipe sends one operation's data while the logic works on another's. */
function inHardware(
  { offload }: Job,
  { link, batch, logicMegahertz }: Settings,
): Timing | undefined {
  if (!offload) return undefined;
  const { wait, send, receive } = transferOf(offload, link, logicMegahertz);
  const work = offload.cycles / (logicMegahertz * 1e6);
  const stages: { activity: Activity; each: number }[] = [
    { activity: "transfer", each: send },
    { activity: "logic", each: work },
    { activity: "transfer", each: receive },
  ];
  const slowest = stages.reduce((a, b) => (b.each > a.each ? b : a));
  const spans: Span[] = [{ activity: "wait", start: 0, end: wait }];
  const split = { software: 0, wait: wait / batch, transfer: 0, logic: 0 };
  let start = wait;
  for (const stage of stages) {
    const { activity, each } = stage;
    if (link.kind === "pipe") {
      // The next stage starts once the first operation has left this one, and the rest follow at
      // the slowest stage's pace. So a faster stage delays the batch only once.
      spans.push({ activity, start, end: start + each + (batch - 1) * slowest.each });
      start += each;
      split[activity] += stage === slowest ? each : each / batch;
    } else {
      spans.push({ activity, start, end: start + each + (batch - 1) * each });
      start += batch * each;
      split[activity] += each;
    }
  }
  return { spans, split };
}

function kernelTimes(paper: Paper, jobs: readonly Job[], settings: Settings): KernelTimes {
  const software = sumBy(jobs, (job) => softwareSeconds(paper, settings, job));
  const splits = jobs.flatMap((job) => inHardware(job, settings)?.split ?? []);
  const hardware = sumBy(splits, secondsIn);
  if (!hardware) return { calls: jobs.length, software };
  const working =
    sumBy(jobs, ({ offload }) => offload?.cycles ?? 0) / (settings.logicMegahertz * 1e6);
  return { calls: jobs.length, software, beta: 1 - hardware / software, gamma: working / hardware };
}

export function partition(paper: Paper, jobs: readonly Job[], settings: Settings): Partition {
  let now = 0;
  const timed = jobs.map((job): TimedJob => {
    const moved = settings.inHardware.includes(job.kernel) ? inHardware(job, settings) : undefined;
    const { spans, split } =
      moved ?? inSoftware(softwareSeconds(paper, settings, job), settings.batch);
    const start = now;
    now += settings.batch * secondsIn(split);
    const placed = spans.map((span) => ({
      ...span,
      start: start + span.start,
      end: start + span.end,
    }));
    return { ...job, start, split, spans: placed };
  });
  const split = Object.fromEntries(
    ACTIVITIES.map((activity) => [activity, sumBy(timed, (job) => job.split[activity])]),
  ) as Split;
  const allSoftware = sumBy(jobs, (job) => softwareSeconds(paper, settings, job));
  const seconds = secondsIn(split);
  const byKernel = [...Map.groupBy(jobs, ({ kernel }) => kernel)];
  return {
    jobs: timed,
    allSoftware,
    seconds,
    split,
    speedUp: allSoftware / seconds,
    amdahl: allSoftware / split.software,
    alpha: 1 - seconds / allSoftware,
    kernels: new Map(byKernel.map(([id, own]) => [id, kernelTimes(paper, own, settings)])),
  };
}
