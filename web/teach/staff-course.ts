// The course that staff's pages judge students by.
import { useMemo } from "react";
import { type Course, parseCourse } from "../../kit/class/course-file.ts";
import { useStore } from "../store.ts";
import { attempt } from "./attempt.ts";
import { readDraft, savedDraft, tomlOf } from "./draft.ts";

export interface StaffCourse {
  /** Absent on the standard site until one is written in Assign. */
  course?: Course;
  /** Where it came from, in words. */
  origin?: string;
  /** Assign's course has a mistake. Nobody may be judged until it is mended. */
  error?: Error;
}

/** `built` is the course that the site was built for, and `labIds` are the site's labs. */
export function useStaffCourse(built: Course | null, labIds: readonly string[]): StaffCourse {
  const saved = useStore(savedDraft);
  return useMemo(() => {
    if (!saved) return built ? { course: built, origin: "this site" } : {};
    const read = () => parseCourse("Assign", tomlOf(readDraft(saved, labIds)), labIds);
    const { value, error } = attempt(read);
    return { course: value, origin: "Assign", error };
  }, [built, labIds, saved]);
}
