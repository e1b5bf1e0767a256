// Shown when the site and Assign each have a course, and neither is known to be the later.

import {
  digestOfCourse,
  replaceDraft,
  type StaffCourse,
  saveDraft,
} from "../../staff/staff-course.ts";
import { Button } from "../../ui/Button.tsx";
import type { Site } from "./site.ts";

export function CourseChoice({ site, staff }: { site: Site; staff: StaffCourse }) {
  if (!staff.isOutdated) return null;
  return (
    <div className="button-row">
      <Button onClick={() => replaceDraft()}>Use this site’s</Button>
      <Button onClick={() => saveDraft({ ...staff.draft, basis: digestOfCourse(site.built) })}>
        Keep Assign’s
      </Button>
    </div>
  );
}
