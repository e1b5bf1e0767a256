// The design of whoever uses this browser: their saved work, in their variant.
import { useMemo } from "react";
import { needsSources, type Target } from "../../../kit/board/target.ts";
import { inCourse, variantSeedOf } from "../../../kit/course/course-file.ts";
import { variantOf } from "../../../kit/lab/lab.ts";
import { address } from "../../site/address.ts";
import { useStore } from "../../site/store.ts";
import { useEnrolment } from "../../work/enrolment.ts";
import { useSavedWork, workStore } from "../../work/store.ts";
import { NO_FILES, type Site, type Subject } from "./settings.ts";

/** The furthest that has been started. A newcomer has none, and gets a paper's system to try. */
export const usualDesign = (targets: readonly Target[]): Target =>
  targets.findLast(({ id }) => workStore.load(id)) ?? (targets.at(-1) as Target);

export function useOwnDesign({ targets, course }: Site) {
  const { lab } = useStore(address).parameters;
  const usual = useMemo(() => usualDesign(targets), [targets]);
  const standard = targets.find(({ id }) => id === lab) ?? usual;
  const enrolment = useEnrolment();
  const target: Target = useMemo(
    () => inCourse<Target>(variantOf(standard, enrolment), course),
    [standard, enrolment, course],
  );
  const work = useSavedWork(target.id);
  const seed = course && variantSeedOf(course, standard);
  const subject: Subject =
    seed && seed !== enrolment?.seed
      ? { target, waitingFor: "Give your id in the lab first." }
      : { target, files: needsSources(target) ? work?.files : NO_FILES };
  return { subject, work };
}
