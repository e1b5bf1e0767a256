import { useCallback } from "react";
import { Grader } from "../../kit/labs/grader.ts";
import type { Files, Lab } from "../../kit/labs/lab.ts";
import type { Waves } from "../../kit/labs/marking.ts";
import type { CheckResult, Verdict } from "../../kit/labs/verdict.ts";
import { platform, python } from "../services.ts";
import { hls, tools } from "../tools.ts";
import { type Run, useRun } from "../workbench/useRun.ts";

interface Graded {
  checks: readonly (CheckResult & { waves?: Waves })[];
  verdict?: Verdict;
}

export type Grading = Run<Graded>;

const grader = new Grader(platform, python, tools, hls);
const cool = (): void => grader.release();

export function useGrading(lab: Lab, onVerdict: (verdict: Verdict, files: Files) => void) {
  // A failure to load is reported when Run is pressed, which tries again.
  const warm = useCallback(() => void grader.prepare(lab.language).catch(() => {}), [lab]);
  const { run: grading, start, stop } = useRun<Graded>({ checks: [] }, warm, cool);
  const run = (files: Files, seed?: string): Promise<void> =>
    start(files, async (signal, update) => {
      const verdict = await grader.grade(lab, files, {
        ...{ signal, seed },
        onCheck: (check, waves) =>
          update(({ checks }) => ({ checks: [...checks, { ...check, waves }] })),
      });
      update((before) => ({ ...before, verdict }));
      onVerdict(verdict, files);
    });
  return { grading, run, stop };
}
