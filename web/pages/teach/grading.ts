// The run. It outlives the view, so it goes on behind other pages.

import { clamp } from "es-toolkit";
import { InputError } from "../../../base/errors.ts";
import { decodeText } from "../../../base/text.ts";
import { uploadsAmong } from "../../../kit/class/dropped.ts";
import { Gradebook } from "../../../kit/class/gradebook/gradebook.ts";
import { type Course, writeCourse } from "../../../kit/course/course-file.ts";
import {
  checkedSecret,
  digestOfBytes,
  freshSecret,
  SECRET_FILE,
} from "../../../kit/course/secret.ts";
import type { Lab } from "../../../kit/lab/lab.ts";
import { platform, siteFolder } from "../../site/services.ts";
import { Store } from "../../site/store.ts";
import { forgetAll, keep, recall, shelfOf } from "./database.ts";
import { activity, basisOf, fail, inputs, lasting, markUsed } from "./inputs.ts";

export interface Plan {
  lab: Lab;
  course: Course;
  labIds: readonly string[];
}

/** Browsers report 4 GB or more for most machines, and some report nothing. */
const USUAL_GIGABYTES = 4;
const GIGABYTES_A_JOB = 1;

/** Goes up whenever the database's results change. */
export const edition = new Store(0);

const bytesOf = (text: string): Uint8Array => new TextEncoder().encode(text);

/** Half of the memory is left to the browser and the system. */
function jobsHere(): number {
  const { hardwareConcurrency = 1, deviceMemory = USUAL_GIGABYTES } = navigator as Navigator & {
    deviceMemory?: number;
  };
  const jobsThatFit = Math.floor(deviceMemory / 2 / GIGABYTES_A_JOB);
  return clamp(jobsThatFit, 1, hardwareConcurrency);
}

async function run(
  { lab, course, labIds }: Plan,
  signal: AbortSignal,
  onProgress: (done: number, total: number) => void,
): Promise<void> {
  const secret = inputs.get().secret ?? { name: "Made here", bytes: bytesOf(`${freshSecret()}\n`) };
  const given = { ...inputs.get(), secret };
  const { gradebook, uploads, column, isNewColumn, adjustments, checkoffs, withArea } = given;
  if (!gradebook || !uploads) throw new InputError("Give the uploads and a gradebook");
  inputs.set(given);
  markUsed(given);
  await keep("inputs", lasting(given));
  const book = new Gradebook(gradebook, { lab, course, column, isNewColumn });
  const opened = await uploadsAmong(uploads, book);
  const [{ gradeClass }, { Marker }] = await Promise.all([
    import("../../../kit/class/grade-class.ts"),
    import("../../../kit/class/marks/marker.ts"),
  ]);
  // From here on the shelf may no longer be what the last results were made from.
  const before = await recall(`finished/${lab.id}`);
  if (before) await keep(`finished/${lab.id}`, { ...before, basis: undefined });
  // With no room for the uploads, they must be given again after a reload, and that is all.
  await keep("inputs", given).catch(() => undefined);
  const shelf = shelfOf(lab.id);
  const withSite = { ...course, site: course.site ?? siteFolder.href };
  const result = await gradeClass({
    newMarker: () => new Marker(platform),
    shelf,
    lab,
    labIds,
    course: withSite,
    secret: checkedSecret(decodeText(secret.bytes, secret.name), secret.name),
    uploads: opened,
    gradebook,
    column,
    isNewColumn,
    adjustments,
    checkoffs,
    withArea,
    jobs: jobsHere(),
    signal,
    onProgress,
  });
  await keep(`finished/${lab.id}`, {
    result,
    column,
    isNewColumn,
    withArea,
    at: new Date(),
    basis: basisOf(given, course, lab.version, book.title),
    exported: digestOfBytes((await shelf.read("gradebook.csv")) ?? new Uint8Array()),
    terms: { [SECRET_FILE]: secret.bytes, "course.toml": bytesOf(writeCourse(withSite)) },
  });
  await keep("inputs", lasting(given));
}

export async function startGrading(plan: Plan): Promise<void> {
  const controller = new AbortController();
  const show = (done: number, total: number): void =>
    activity.set({ running: { stop: () => controller.abort(), done, total } });
  show(0, 0);
  try {
    await run(plan, controller.signal, show);
    activity.set({});
  } catch (error) {
    activity.set(controller.signal.aborted ? { isUnfinished: true } : { error: error as Error });
  }
  edition.set(edition.get() + 1);
}

export async function forgetClass(): Promise<void> {
  inputs.set({});
  activity.set({});
  await forgetAll().catch(fail);
  edition.set(edition.get() + 1);
}
