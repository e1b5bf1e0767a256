// How far the student has come in each lab, as their work changes.
import { useCallback, useEffect, useReducer } from "react";
import type { LabSummary } from "../../../kit/lab/lab.ts";
import { type Progress, progressOf } from "../../../kit/work/progress.ts";
import { loadVersion } from "../../site/labs.ts";
import { useAsync } from "../../ui/useAsync.ts";
import { classSeed, useEnrolment } from "../../work/enrolment.ts";
import { workStore } from "../../work/store.ts";

export function useProgress(labs: readonly LabSummary[]): (lab: LabSummary) => Progress {
  const [, refresh] = useReducer((turn: number) => turn + 1, 0);
  useEffect(() => workStore.subscribe(refresh), []);
  const enrolment = useEnrolment();

  // A variant has a version of its own, which the list of labs does not give.
  const scored = labs.filter(({ id, varies }) => varies && workStore.load(id)?.lastScore?.inputs);
  // As text, so that the callback changes only when the list does.
  const ids = scored.map(({ id }) => id).join(" ");
  const loadVersions = useCallback(async () => {
    if (!enrolment || !ids) return undefined;
    const entry = async (id: string) => [id, await loadVersion(id, enrolment)] as const;
    return new Map(await Promise.all(ids.split(" ").map(entry)));
  }, [ids, enrolment]);
  const { value: versions } = useAsync(loadVersions);

  return ({ id, varies, version }) => {
    const work = workStore.load(id);
    if (!varies || (!enrolment && !classSeed())) return progressOf(work, { version });
    return progressOf(work, { version: versions?.get(id), enrolment });
  };
}
