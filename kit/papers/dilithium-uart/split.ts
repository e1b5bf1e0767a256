// The split that the paper lacks: each call's time in its kernel, on the wire and in the host.

import { sumBy } from "es-toolkit";
import type { HostLink } from "../links.ts";
import type { Paper, Run } from "../paper.ts";
import { partition, presetOf, type Settings } from "../partition.ts";
import { jobsIn, type Offload } from "../profile.ts";

/** In seconds. The host's is its software and its waits for the link. */
export interface Times {
  kernel: number;
  wire: number;
  host: number;
}

export interface CallSplit extends Times, Offload {
  name: string;
}

export interface OperationSplit extends Times {
  /** Each with the software since the call before. */
  calls: CallSplit[];
  /** The software after the last call. */
  hostAfter: number;
}

export const secondsOf = ({ kernel, wire, host }: Times): number => kernel + wire + host;

/** Always under the paper's choice of kernels, which are those that the system has. */
export function splitOf(
  paper: Paper,
  run: Run,
  operation: string,
  link: Partial<HostLink>,
  { microseconds, processorMegahertz }: Settings = presetOf(paper),
): OperationSplit {
  const settings = {
    ...presetOf(paper),
    microseconds,
    processorMegahertz,
    link: { ...paper.link, ...link },
  };
  const calls: CallSplit[] = [];
  const { jobs } = partition(paper, jobsIn(run, operation), settings);
  // The host's software since the last call to the board.
  let software = 0;
  for (const { kernel: name, offload, split } of jobs) {
    software += split.software;
    if (!offload || !settings.inHardware.includes(name)) continue;
    calls.push({
      ...offload,
      name,
      kernel: split.logic,
      wire: split.transfer,
      host: software + split.wait,
    });
    software = 0;
  }
  const sum = (part: keyof Times): number => sumBy(calls, (call) => call[part]);
  return {
    calls,
    hostAfter: software,
    kernel: sum("kernel"),
    wire: sum("wire"),
    host: sum("host") + software,
  };
}
