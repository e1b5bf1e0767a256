// The files that a TA opens or drops, each sent to where it belongs.

import { InputError } from "../../../base/errors.ts";
import { decodeText } from "../../../base/text.ts";
import { type Dropped, sortDropped } from "../../../kit/class/dropped.ts";
import { MAX_CHECKOFFS_MEGABYTES } from "../../../kit/course/checkoffs.ts";
import type { Course } from "../../../kit/course/course-file.ts";
import { Store } from "../../site/store.ts";
import { droppedIn, opened } from "../../staff/folders.ts";
import { openCourse } from "../../staff/staff-course.ts";
import { readFile } from "../../workbench/read-file.ts";
import { addCheckoffFile } from "./checkoff-list.ts";
import { choice, classFiles } from "./desk.ts";
import { areReports } from "./Reports.tsx";
import { showReports } from "./Views.tsx";

export interface CourseContext {
  built: Course | null;
  labIds: readonly string[];
  idColumn?: string;
}

/** Why the last files were not taken. */
export const refusal = new Store<Error | undefined>(undefined);

async function taking(take: () => Promise<void>): Promise<void> {
  refusal.set(undefined);
  await take().catch(refusal.set);
}

/** New submissions replace the last, so that two downloads are never mixed. */
async function sort(dropped: Dropped[], { built, labIds, idColumn }: CourseContext): Promise<void> {
  const { uploads, gradebook, checkoffs, course } = await sortDropped(dropped, idColumn);
  if (dropped.length && !uploads && !gradebook && !checkoffs && !course)
    throw new InputError(`Check-offs has no use for ${dropped[0]?.path}.`);
  if (course) openCourse(course.name, decodeText(course.bytes, course.name), built, labIds);
  for (const { name, bytes } of checkoffs ?? []) addCheckoffFile(decodeText(bytes, name), name);
  if (uploads) choice.set({ keys: [] });
  const before = classFiles.get();
  classFiles.set({ uploads: uploads ?? before.uploads, gradebook: gradebook ?? before.gradebook });
}

export const openClassFiles = (files: File[], context: CourseContext) =>
  taking(() => sort(files.map(opened), context));

export const openLists = (files: File[]) =>
  taking(async () => {
    for (const file of files)
      addCheckoffFile(await readFile(file, MAX_CHECKOFFS_MEGABYTES), file.name);
  });

export function takeDrop(transfer: DataTransfer, context: CourseContext): Promise<void> {
  const files = [...transfer.files];
  const dropped = droppedIn(transfer);
  return taking(async () =>
    (await areReports(files)) ? showReports(files) : sort(await dropped, context),
  );
}

export function closeClassFiles(): void {
  classFiles.set({});
  choice.set({ keys: [] });
  refusal.set(undefined);
}
