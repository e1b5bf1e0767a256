// What the course and the files allow, and the first mistake in them.
import { useCallback, useMemo } from "react";
import { InputError } from "../../../base/errors.ts";
import { gradeColumns } from "../../../kit/class/gradebook/column.ts";
import { Gradebook } from "../../../kit/class/gradebook/gradebook.ts";
import { gradebookSheet } from "../../../kit/class/gradebook/students.ts";
import { type Course, courseOfOne } from "../../../kit/course/course-file.ts";
import type { SiteLab } from "../../../kit/lab/assets.ts";
import { loadLab } from "../../site/labs.ts";
import type { StaffCourse } from "../../staff/staff-course.ts";
import { tryInput } from "../../staff/try-input.ts";
import { useAsync } from "../../ui/useAsync.ts";
import type { Inputs } from "./database.ts";
import { basisOf } from "./inputs.ts";
import type { Site } from "./site.ts";

function refusePrivate({ id, hasPrivateChecks }: SiteLab): void {
  if (hasPrivateChecks)
    throw new InputError(
      `${id} has private checks, which this site does not hold. Grade it with pqlab class grade`,
    );
}

function readFiles(given: Inputs, course: Course | undefined, lab?: SiteLab) {
  const { gradebook, column, isNewColumn } = given;
  const idColumn = course?.id_column;
  const columns = tryInput(
    () => gradebook && gradeColumns(gradebookSheet(gradebook, idColumn), idColumn),
  );
  const book = tryInput(() => {
    if (lab) refusePrivate(lab);
    if (!gradebook || !lab || !course) return undefined;
    return new Gradebook(gradebook, { lab, course, column, isNewColumn });
  });
  return {
    columns: columns.value ?? [],
    book: book.value,
    mistake: columns.error ?? book.error,
    // A gradebook that cannot be read is not the one that any results came from.
    basis:
      lab && course && basisOf(given, course, lab.version, gradebook && (book.value?.title ?? "")),
  };
}

export function usePlan(given: Inputs, site: Site, staff: StaffCourse) {
  const assigned = staff.course?.labs ?? site.labs;
  /** A bare id is a lab that this site lacks. */
  const choices = assigned.map(({ id }) => site.labs.find((lab) => lab.id === id) ?? id);
  const summary = site.labs.find((lab) => lab.id === given.lab && choices.includes(lab));
  const id = summary?.id;
  const loading = useCallback(
    async (): Promise<SiteLab | undefined> => (id ? loadLab(id) : undefined),
    [id],
  );
  const { value: lab, error } = useAsync(loading);
  const course = useMemo(
    () => staff.course ?? (id && !staff.error ? courseOfOne(id) : undefined),
    [staff, id],
  );
  const read = useMemo(() => readFiles(given, course, lab), [given, course, lab]);
  const mistake = staff.error ?? error ?? read.mistake;
  const isReady = !mistake && read.book && given.uploads;
  return {
    ...read,
    choices,
    summary,
    mistake,
    plan: isReady && lab && course ? { lab, course, labIds: site.labIds } : undefined,
  };
}
