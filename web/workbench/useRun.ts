import { useEffect, useRef, useState } from "react";
import { type Files, isSame } from "../../base/files.ts";

/** All that a run's result depends on, but for its random seed. */
type RunInputs = { files: Files } & Record<string, Files | string>;

export type DesignInputs = { files: Files; top: string };

export interface Run<Inputs, Result> {
  state: "idle" | "running" | "stopped" | "done";
  /** What was run. */
  inputs?: Inputs;
  /** Whether the page's inputs have changed since the run began. */
  isStale: boolean;
  /** As much as there is so far, and nothing while it is stale. Totals and figures come from this. */
  result: Result;
  /** The same, stale or not. It is for debugging, in a `Frame` that is told `isStale`. */
  latest: Result;
  error?: Error;
}

type Work<Result> = (
  signal: AbortSignal,
  update: (change: (before: Result) => Result) => void,
) => Promise<void>;

interface Runner<Result> {
  /** The result before there is one. */
  nothing: Result;
  /** Readies the next run. */
  warm(): void;
  /** Frees what `warm` took. */
  cool(): void;
}

function areSame(ran: RunInputs, present: RunInputs): boolean {
  return Object.entries(ran).every(([name, was]) => {
    const now = present[name];
    return typeof was === "object" && typeof now === "object" ? isSame(was, now) : was === now;
  });
}

/** One run at a time, which can be stopped. Its result counts while its inputs are the `present` ones. */
export function useRun<Inputs extends RunInputs, Result>(
  present: Inputs,
  { nothing, warm, cool }: Runner<Result>,
) {
  const [last, setLast] = useState<Omit<Run<Inputs, Result>, "isStale" | "result">>({
    state: "idle",
    latest: nothing,
  });
  const current = useRef<AbortController>(undefined);

  useEffect(() => {
    warm();
    return () => {
      current.current?.abort();
      cool();
    };
  }, [warm, cool]);

  async function start(inputs: Inputs, work: Work<Result>): Promise<void> {
    current.current?.abort();
    current.current = new AbortController();
    const { signal } = current.current;
    setLast({ state: "running", inputs, latest: nothing });
    function update(change: (before: Result) => Result): void {
      if (!signal.aborted) setLast((before) => ({ ...before, latest: change(before.latest) }));
    }
    try {
      await work(signal, update);
      if (signal.aborted) return;
      setLast((before) => ({ ...before, state: "done" }));
      warm();
    } catch (error) {
      if (!signal.aborted)
        setLast({ state: "idle", inputs, latest: nothing, error: error as Error });
    }
  }

  function stop(): void {
    current.current?.abort();
    setLast((before) => ({ ...before, state: "stopped" }));
    warm();
  }

  const isStale = last.inputs !== undefined && !areSame(last.inputs, present);
  const run: Run<Inputs, Result> = { ...last, isStale, result: isStale ? nothing : last.latest };
  return { run, start, stop };
}
