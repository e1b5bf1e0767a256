// The files that were given, and the run. Both outlive the view, so a run goes on behind other pages.
import {
  type Course,
  courseOfOne,
  parseCourse,
  writeCourse,
} from "../../kit/class/course-file.ts";
import { type Dropped, sortDropped, uploadsAmong } from "../../kit/class/dropped.ts";
import { Gradebook } from "../../kit/class/gradebook.ts";
import { checkedSecret, freshSecret, SECRET_FILE } from "../../kit/class/secret.ts";
import type { SavedFile } from "../../kit/class/sheet.ts";
import { decodeText, InputError } from "../../kit/input.ts";
import type { LabSummary } from "../../kit/labs/lab.ts";
import { loadLab } from "../labs/load.ts";
import { platform, siteFolder } from "../services.ts";
import { Store } from "../store.ts";
import { forgetAll, type Inputs, keep, recall, shelfOf } from "./database.ts";

export interface Site {
  labs: readonly LabSummary[];
  /** If it was built for a course. */
  course?: SavedFile;
}

interface Activity {
  running?: { stop(): void; done: number; total: number };
  isUnfinished?: boolean;
  error?: Error;
}

/** Browsers report 4 GB or more for most machines, and some report nothing. */
const USUAL_GIGABYTES = 4;
const GIGABYTES_A_JOB = 1;

export const inputs = new Store<Inputs>({});
export const activity = new Store<Activity>({});
/** Goes up whenever the database's results change. */
export const edition = new Store(0);

/** Half of the memory is left to the browser and the system. */
function jobsHere(): number {
  const { hardwareConcurrency = 1, deviceMemory = USUAL_GIGABYTES } = navigator as Navigator & {
    deviceMemory?: number;
  };
  return Math.max(1, Math.min(hardwareConcurrency, Math.floor(deviceMemory / 2 / GIGABYTES_A_JOB)));
}

/** A gradebook is not kept: importing last week's would undo the grades entered since. */
const lasting = ({ course, secret, lab }: Inputs): Inputs => ({ course, secret, lab });
const fail = (error: unknown): void => activity.set({ ...activity.get(), error: error as Error });

let restoring: Promise<void> | undefined;

/** An unfinished run's files come back after a reload. */
export function restore(): Promise<void> {
  restoring ??= recall("inputs").then((kept = {}) => {
    inputs.set(kept);
    activity.set({ isUnfinished: Boolean(kept.uploads) });
  }, fail);
  return restoring;
}

export function change(changes: Inputs): void {
  if (activity.get().running) {
    fail(new InputError("Stop the run before you change its files"));
    return;
  }
  inputs.set({ ...inputs.get(), ...changes });
  activity.set({});
  keep("inputs", lasting(inputs.get())).catch(fail);
}

/** Each takes the place of the last of its kind. */
export async function addFiles(dropped: Dropped[] | Promise<Dropped[]>): Promise<void> {
  try {
    const all = await dropped;
    if (!all.length) return;
    change(await sortDropped(all));
  } catch (error) {
    fail(error);
  }
}

export const courseIn = ({ name, bytes }: SavedFile, labs: readonly LabSummary[]): Course =>
  parseCourse(
    name,
    decodeText(bytes, name),
    labs.map(({ id }) => id),
  );

/** On a course's own site, its students have worked to these terms, so they hold unless a file is given. */
export function courseOfSite(course: Course): SavedFile {
  return { name: "This site’s course", bytes: new TextEncoder().encode(writeCourse(course)) };
}

export const bookFor = (
  file: SavedFile,
  lab: Pick<LabSummary, "id" | "title">,
  course?: Course,
  column?: string,
): Gradebook =>
  new Gradebook(file, {
    lab,
    column: column ?? course?.labs.find(({ id }) => id === lab.id)?.column,
    idColumn: course?.id_column,
  });

async function run(
  site: Site,
  signal: AbortSignal,
  onProgress: (done: number, total: number) => void,
): Promise<void> {
  const secret = inputs.get().secret ?? {
    name: "Made here",
    bytes: new TextEncoder().encode(`${freshSecret()}\n`),
  };
  const given = { ...inputs.get(), secret };
  const { lab: id, gradebook, uploads, column, adjustments, checkoffs, withArea } = given;
  if (!id || !gradebook || !uploads)
    throw new InputError("Give the uploads, a gradebook and a lab");
  inputs.set(given);
  await keep("inputs", lasting(given));
  const [lab, { gradeClass }] = await Promise.all([loadLab(id), import("../../kit/class/run.ts")]);
  const file = given.course ?? site.course;
  const course = file ? courseIn(file, site.labs) : courseOfOne(id);
  const terms = {
    course: { ...course, site: course.site ?? siteFolder.href },
    secret: checkedSecret(decodeText(secret.bytes, secret.name), secret.name),
    uploads: await uploadsAmong(uploads, bookFor(gradebook, lab, course, column)),
  };
  // With no room for the uploads, they must be given again after a reload, and that is all.
  await keep("inputs", given).catch(() => undefined);
  const result = await gradeClass({
    ...{ platform, lab, shelf: shelfOf(id), jobs: jobsHere(), signal, onProgress, ...terms },
    ...{ gradebook, column, adjustments, checkoffs, withArea },
  });
  await keep(`finished/${id}`, {
    ...{ result, column, withArea, at: new Date() },
    terms: {
      [SECRET_FILE]: secret.bytes,
      ...(file && { "course.toml": file.bytes }),
    },
  });
  await keep("inputs", lasting(given));
}

export async function startGrading(site: Site): Promise<void> {
  const controller = new AbortController();
  const show = (done: number, total: number): void =>
    activity.set({ running: { stop: () => controller.abort(), done, total } });
  show(0, 0);
  try {
    await run(site, controller.signal, show);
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
