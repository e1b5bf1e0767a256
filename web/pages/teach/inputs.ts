// What a run is given. It outlives the view, and what is worth keeping outlives a reload.

import { InputError } from "../../../base/errors.ts";
import type { SavedFile } from "../../../base/sheet.ts";
import { decodeText } from "../../../base/text.ts";
import { type Dropped, sortDropped } from "../../../kit/class/dropped.ts";
import type { Course } from "../../../kit/course/course-file.ts";
import { digest, digestOfBytes } from "../../../kit/course/secret.ts";
import { Store } from "../../site/store.ts";
import { digestOfCourse, openCourse } from "../../staff/staff-course.ts";
import { tryInput } from "../../staff/try-input.ts";
import { type Basis, type Inputs, keep, recall, shelfOf } from "./database.ts";
import type { Site } from "./site.ts";

interface Activity {
  running?: { stop(): void; done: number; total: number };
  isUnfinished?: boolean;
  error?: Error;
}

export const inputs = new Store<Inputs>({});
export const activity = new Store<Activity>({});

/** The uploads and adjustments that a run has been given. They are that lab's, and no other's. */
const used = new WeakSet<object>();

export function markUsed({ uploads, adjustments }: Inputs): void {
  for (const each of [uploads, adjustments]) if (each) used.add(each);
}

/** A gradebook is not kept, since the LMS will have moved on from it. */
export const lasting = ({ secret, lab }: Inputs): Inputs => ({ secret, lab });

export const fail = (error: unknown): void =>
  activity.set({ ...activity.get(), error: error as Error });

const openCourseFile = ({ name, bytes }: SavedFile, { built, labIds }: Site): void =>
  openCourse(name, decodeText(bytes, name), built, labIds);

async function recallInputs(site: Site): Promise<void> {
  const { course, checkoffs, ...rest } = (await recall("inputs")) ?? {};
  const kept = { ...rest, checkoffs: checkoffs && [checkoffs].flat() };
  inputs.set(kept);
  markUsed(kept);
  activity.set({ isUnfinished: Boolean(kept.uploads) });
  if (!course) return;
  const { error } = tryInput(() => openCourseFile(course, site));
  if (error) fail(error);
  await keep("inputs", kept);
}

let restoring: Promise<void> | undefined;

/** An unfinished run's files come back after a reload. */
export function restore(site: Site): Promise<void> {
  restoring ??= recallInputs(site).catch(fail);
  return restoring;
}

function refuseWhileRunning(): void {
  if (activity.get().running) throw new InputError("Stop the run before you change its files");
}

export function change(changes: Inputs): void {
  inputs.set({ ...inputs.get(), ...changes });
  activity.set({});
  keep("inputs", lasting(inputs.get())).catch(fail);
}

export function chooseLab(lab: string): void {
  const { uploads, adjustments } = inputs.get();
  const unused = <Given extends object>(given?: Given) =>
    given && used.has(given) ? undefined : given;
  change({
    lab,
    column: undefined,
    isNewColumn: undefined,
    uploads: unused(uploads),
    adjustments: unused(adjustments),
  });
}

const digestOfFile = ({ bytes }: SavedFile): string => digestOfBytes(bytes);

async function refuseOwnOutput(gradebook?: SavedFile): Promise<void> {
  const { lab } = inputs.get();
  const ours = gradebook && lab && (await shelfOf(lab).read("gradebook.csv"));
  if (ours && digestOfBytes(ours) === digestOfFile(gradebook))
    throw new InputError(`${gradebook.name} is the file to import. Give the LMS’s own export`);
}

/** Check-offs add up. Any other file takes the place of the last of its kind. */
export async function addFiles(
  dropped: Dropped[] | Promise<Dropped[]>,
  site: Site,
  course?: Course,
): Promise<void> {
  try {
    const all = await dropped;
    if (!all.length) return;
    const { course: file, checkoffs = [], ...files } = await sortDropped(all, course?.id_column);
    await refuseOwnOutput(files.gradebook);
    refuseWhileRunning();
    if (file) openCourseFile(file, site);
    const dropping = checkoffs.map(digestOfFile);
    const others = inputs.get().checkoffs?.filter((list) => !dropping.includes(digestOfFile(list)));
    const lists = [...(others ?? []), ...checkoffs];
    change({ ...files, checkoffs: lists.length ? lists : undefined });
  } catch (error) {
    fail(error);
  }
}

/** A browser gives a file's time of change, which spares reading a whole download. */
const stampOf = ({ path, blob }: Dropped) => [path, blob.size, (blob as File).lastModified];

/** What results would be worked out from. A file that is not given now has no entry. */
export function basisOf(given: Inputs, course: Course, labVersion: string, column?: string): Basis {
  const { uploads, gradebook, secret, adjustments, checkoffs } = given;
  return {
    course: digestOfCourse(course),
    lab: labVersion,
    column,
    uploads: uploads && digest(uploads.map(stampOf)),
    gradebook: gradebook && digestOfFile(gradebook),
    secret: secret && digestOfFile(secret),
    adjustments: adjustments && digestOfFile(adjustments),
    "check-offs": checkoffs && digest(checkoffs.map(digestOfFile)),
  };
}

/**
 * An input that is not given now is no change. After a reload no file is given, and the lab's shelf
 * keeps the last adjustments and check-offs, which a run would use again.
 */
export const changesBetween = (then: Basis, now: Basis): string[] =>
  Object.keys(now).filter((key) => now[key] !== undefined && now[key] !== then[key]);
