import type { Course } from "../../kit/class/course-file.ts";
import type { LabSummary } from "../../kit/labs/lab.ts";

export interface Site {
  labs: readonly LabSummary[];
  labIds: readonly string[];
  /** The course that it was built for. */
  built: Course | null;
}
