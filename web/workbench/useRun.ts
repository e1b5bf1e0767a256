import { useEffect, useRef, useState } from "react";
import type { Files } from "../../kit/labs/lab.ts";

export interface Run<Result> {
  state: "idle" | "running" | "stopped" | "done";
  /** What was run. */
  files?: Files;
  /** As much of it as there is so far. */
  result: Result;
  error?: Error;
}

type Work<Result> = (
  signal: AbortSignal,
  update: (change: (before: Result) => Result) => void,
) => Promise<void>;

/** One run at a time, which can be stopped. `warm` readies the next, and `cool` frees what it took. */
export function useRun<Result>(nothing: Result, warm: () => void, cool: () => void) {
  const [run, setRun] = useState<Run<Result>>({ state: "idle", result: nothing });
  const current = useRef<AbortController>(undefined);

  useEffect(() => {
    warm();
    return () => {
      current.current?.abort();
      cool();
    };
  }, [warm, cool]);

  async function start(files: Files, work: Work<Result>): Promise<void> {
    current.current?.abort();
    current.current = new AbortController();
    const { signal } = current.current;
    setRun({ state: "running", files, result: nothing });
    try {
      await work(
        signal,
        (change) =>
          signal.aborted || setRun((before) => ({ ...before, result: change(before.result) })),
      );
      if (signal.aborted) return;
      setRun((before) => ({ ...before, state: "done" }));
      warm();
    } catch (error) {
      if (!signal.aborted) setRun({ state: "idle", result: nothing, error: error as Error });
    }
  }

  function stop(): void {
    current.current?.abort();
    setRun((before) => ({ ...before, state: "stopped" }));
    warm();
  }

  return { run, start, stop };
}
