// The one course that staff's pages judge students by: the site's own, until Assign changes it.
// A course file that is opened anywhere goes into Assign too.
import { useMemo } from "react";
import { InputError } from "../../base/errors.ts";
import { type Course, parseCourse, writeCourse } from "../../kit/course/course-file.ts";
import { digest } from "../../kit/course/secret.ts";
import { remembered } from "../site/remembered.ts";
import { useStore } from "../site/store.ts";
import { courseOf, type Draft, draftOf, draftOfLabs, draftSchema } from "./draft.ts";
import { tryInput } from "./try-input.ts";

export interface StaffCourse {
  /** Absent on the standard site until one is written in Assign. */
  course?: Course;
  /** Where it came from, in words. */
  origin?: string;
  /** Nobody may be judged until this is mended. */
  error?: Error;
  /** What Assign shows. */
  draft: Draft;
  /** Whether the draft is saved, and so stands in place of the site's course. */
  isWritten: boolean;
  /** The site has been built from another course since the draft was begun. */
  isOutdated?: boolean;
}

const saved = remembered("course-draft");
/** The draft that was last replaced, so that opening a file loses nothing that was typed. */
const earlier = remembered("course-draft-earlier");

export const digestOfCourse = (course?: Course | null): string =>
  course ? digest(writeCourse(course)) : "";

function parsed(text: string): Draft | undefined {
  try {
    return draftSchema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

export const saveDraft = (draft: Draft): void => saved.set(JSON.stringify(draft));

/** With no draft, the site's own course holds again. */
export function replaceDraft(draft?: Draft): void {
  const text = draft ? JSON.stringify(draft) : "";
  if (saved.get() && saved.get() !== text) earlier.set(saved.get());
  saved.set(text);
}

export function useEarlierDraft(): Draft | undefined {
  const text = useStore(earlier);
  return useMemo(() => parsed(text), [text]);
}

/** A file with a mistake is an InputError, and leaves the course as it was. */
export function openCourse(
  name: string,
  text: string,
  built: Course | null,
  labIds: readonly string[],
): void {
  const course = parseCourse(name, text, labIds);
  replaceDraft({ ...draftOf(course), basis: digestOfCourse(built) });
}

function staffCourse(text: string, built: Course | null, labIds: readonly string[]): StaffCourse {
  const basis = digestOfCourse(built);
  const draft = parsed(text);
  if (!draft) {
    const shown = built ? { ...draftOf(built), basis } : draftOfLabs(labIds);
    return { course: built ?? undefined, origin: "this site", draft: shown, isWritten: false };
  }
  const { value: course, error } = tryInput(() => courseOf(draft, labIds));
  if (built && digestOfCourse(course) === basis)
    return { course, origin: "this site", draft: { ...draft, basis }, isWritten: true };
  if (built && draft.basis !== basis) {
    const message =
      "This site’s course has changed since the one in Assign was written. Choose between them in Teach.";
    return { error: new InputError(message), draft, isWritten: true, isOutdated: true };
  }
  return { course, origin: "Assign", error, draft, isWritten: true };
}

/** `built` is the course that the site was built for, and `labIds` are the site's labs. */
export function useStaffCourse(built: Course | null, labIds: readonly string[]): StaffCourse {
  const text = useStore(saved);
  return useMemo(() => staffCourse(text, built, labIds), [text, built, labIds]);
}
