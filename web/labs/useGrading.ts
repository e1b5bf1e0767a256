import { useEffect, useRef, useState } from "react";
import { Grader } from "../../kit/labs/grader.ts";
import type { Files, Lab } from "../../kit/labs/lab.ts";
import type { CheckResult, Verdict } from "../../kit/labs/verdict.ts";
import { platform, python } from "../services.ts";

export interface Grading {
  state: "idle" | "running" | "stopped" | "done";
  /** What was graded. */
  files?: Files;
  checks: readonly CheckResult[];
  verdict?: Verdict;
  error?: Error;
}

const grader = new Grader(platform, python);

/** A failure to load is reported when Run is pressed, which tries again. */
const warmUp = (): void => void grader.prepare().catch(() => {});

export function useGrading(lab: Lab, onVerdict: (verdict: Verdict) => void) {
  const [grading, setGrading] = useState<Grading>({ state: "idle", checks: [] });
  const current = useRef<AbortController>(undefined);

  useEffect(() => {
    warmUp();
    return () => {
      current.current?.abort();
      grader.release();
    };
  }, []);

  async function run(files: Files): Promise<void> {
    current.current?.abort();
    current.current = new AbortController();
    const { signal } = current.current;
    setGrading({ state: "running", files, checks: [] });
    try {
      const verdict = await grader.grade(lab, files, {
        signal,
        onCheck: (check) =>
          setGrading((before) => ({ ...before, checks: [...before.checks, check] })),
      });
      setGrading({ state: "done", files, checks: verdict.checks, verdict });
      onVerdict(verdict);
      warmUp();
    } catch (error) {
      if (!signal.aborted) setGrading({ state: "idle", checks: [], error: error as Error });
    }
  }

  function stop(): void {
    current.current?.abort();
    setGrading((before) => ({ ...before, state: "stopped" }));
    warmUp();
  }

  return { grading, run, stop };
}
