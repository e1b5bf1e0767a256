import type { Course } from "../../../kit/course/course-file.ts";
import type { LabSummary } from "../../../kit/lab/lab.ts";

export interface Site {
  labs: readonly LabSummary[];
  labIds: readonly string[];
  /** The course that it was built for. */
  built: Course | null;
}
