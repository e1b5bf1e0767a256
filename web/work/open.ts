import { openEnrolment } from "../enrolment.ts";
import { openStore } from "../work-store.ts";
import { resumeFile } from "./disk-file.ts";
import { checkPersistence } from "./persistence.ts";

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
