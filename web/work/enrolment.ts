// Whose variants this browser shows, if the class has them.
import { useMemo } from "react";
import type { Course } from "../../kit/course/course-file.ts";
import { parsed } from "../../kit/store/local.ts";
import { type Enrolment, enrolmentOf, enrolmentSchema } from "../../kit/variants/enrolment.ts";
import { readCourse } from "../site/course.ts";
import { remembered } from "../site/remembered.ts";
import { useStore } from "../site/store.ts";

const saved = remembered("enrolment");
/** On the standard site: the seed of a class's link that the student has not yet answered. */
const invitation = remembered("invitation");

let course: Course | null | undefined;

/** The rest of this file needs the site's course, so `openWork` waits for this. */
export async function openEnrolment(): Promise<void> {
  if (course === undefined) course = await readCourse();
}

/** The seed that the student's class is known to draw its variants with. */
export function classSeed(): string | undefined {
  if (course === undefined) throw new Error("An id was asked for before the course was read");
  return course ? course.variant_seed : invitation.get() || undefined;
}

/** An enrolment with another seed than the class's is no enrolment. */
export function isForThisSite({ student, seed }: Enrolment): boolean {
  const wanted = classSeed();
  return wanted ? enrolmentOf(student, wanted).seed === seed : !course;
}

function enrolmentIn(text: string): Enrolment | undefined {
  const enrolment = parsed(enrolmentSchema, text);
  return enrolment && isForThisSite(enrolment) ? enrolment : undefined;
}

export const currentEnrolment = (): Enrolment | undefined => enrolmentIn(saved.get());

export function enrol(next?: Enrolment): void {
  saved.set(next ? JSON.stringify(next) : "");
  invitation.set("");
}

/** A class's link has been opened on the standard site. */
export function invite(seed: string): void {
  const isSeed = enrolmentSchema.shape.seed.safeParse(seed.normalize("NFKC")).success;
  if (!course && isSeed) invitation.set(seed);
}

export function useEnrolment(): Enrolment | undefined {
  useStore(invitation);
  const text = useStore(saved);
  // An invitation can end an enrolment while its text stays the same.
  const isValidHere = Boolean(enrolmentIn(text));
  return useMemo(() => (isValidHere ? enrolmentIn(text) : undefined), [text, isValidHere]);
}
