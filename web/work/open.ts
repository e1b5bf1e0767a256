import { resumeFile } from "./disk-file.ts";
import { openEnrolment } from "./enrolment.ts";
import { checkPersistence } from "./persistence.ts";
import { openStore } from "./store.ts";

let opening: Promise<void> | undefined;

async function open(): Promise<void> {
  await Promise.all([openStore(), checkPersistence()]);
  await resumeFile();
}

/** Saved work and the student's id can be read, with no waiting, once this has finished. */
export async function openWork(): Promise<void> {
  opening ??= open();
  await Promise.all([opening, openEnrolment()]);
}
