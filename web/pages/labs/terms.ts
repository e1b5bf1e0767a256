// A class's terms, in words.

import { sumBy } from "es-toolkit";
import { percent } from "../../../base/format.ts";
import type { Course } from "../../../kit/course/course-file.ts";

/** The date is the class's wall clock, so it is shown as written, in whatever zone the reader is. */
const showDue = (due: string): string =>
  new Date(`${due}Z`).toLocaleString("en-GB", {
    dateStyle: "medium",
    timeStyle: "short",
    timeZone: "UTC",
  });

export function termsOfLab(course: Course | null, id: string): string {
  const { due, weight = 0, checkoff } = course?.labs.find((lab) => lab.id === id) ?? {};
  const total = sumBy(course?.labs ?? [], (lab) => lab.weight);
  return [
    due && `Due ${showDue(due)}`,
    total && `${percent(weight / total)} of the labs’ grade`,
    checkoff && `${checkoff} more points for a check-off on a board`,
  ]
    .filter(Boolean)
    .join(" · ");
}

/** Why a lab's hints cannot be read now, if they cannot. The reader's own clock decides. */
export function whyHintsAreShut(course: Course | null, id: string): string | undefined {
  const { hints } = course?.labs.find((lab) => lab.id === id) ?? {};
  if (hints === false) return "This course has turned the hints off.";
  const isEarly = typeof hints === "string" && new Date() < new Date(hints);
  return isEarly ? `The hints open on ${showDue(hints)}.` : undefined;
}

export function latePolicy({ late: { percent_per_day, grace_minutes, max_days } }: Course): string {
  return [
    percent_per_day && `Late work loses ${percent_per_day}% for each day begun.`,
    max_days !== undefined && `After ${max_days} days it earns nothing.`,
    grace_minutes && `The first ${grace_minutes} minutes are free.`,
  ]
    .filter(Boolean)
    .join(" ");
}
