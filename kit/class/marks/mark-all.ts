// The slow half of a run: every submission is graded from source, and its marks are kept at once.

import PQueue from "p-queue";
import { InputError, NotGraded } from "../../../base/errors.ts";
import type { Files } from "../../../base/files.ts";
import manifest from "../../../package.json" with { type: "json" };
import type { Course } from "../../course/course-file.ts";
import { digest, seedFor } from "../../course/secret.ts";
import { type Lab, variantOf } from "../../lab/lab.ts";
import type { Enrolment } from "../../variants/enrolment.ts";
import type { Student } from "../gradebook/gradebook.ts";
import { type Problem, problemOf, Undecided, withheld } from "../problems.ts";
import { readRecord, type Shelf, ShelfError } from "../shelf.ts";
import { OtherLab } from "../uploads/submission.ts";
import type { NamedUpload } from "../uploads/upload-names.ts";
import { type HandedIn, type Known, submissionOf } from "./handed-in.ts";
import type { Job, Marker, Marks } from "./marker.ts";
import { type OtherVariant, otherVariantOf } from "./other-variant.ts";

type AnyMarker = Pick<Marker, "mark" | "stop">;

export interface Marking {
  /** Gives one core's grader. */
  newMarker(): AnyMarker;
  shelf: Shelf;
  /** The standard lab, with its private checks. */
  lab: Lab;
  course: Course;
  secret: string;
  /** How many submissions are graded at once. */
  jobs: number;
  withArea?: boolean;
  /** Grade everything anew, and use no kept marks. */
  again?: boolean;
  signal?: AbortSignal;
  onProgress?(done: number, total: number): void;
}

/** All that it takes to replay a grade. */
export interface MarkRecord extends Marks {
  files: Files;
  seed: string;
  enrolment?: Enrolment;
  labVersion: string;
  pqlab: string;
  otherVariant?: OtherVariant;
}

export interface Task extends Known {
  student: Student;
  uploads: readonly NamedUpload[];
}

/** One student's marks are at `path` on the shelf, so that no class is held in memory. */
interface ShelvedMarks extends Pick<HandedIn, "uploads" | "doubts"> {
  path: string;
}

export interface AllMarked {
  marked: Map<Student, ShelvedMarks>;
  problems: Problem[];
  /** How many had marks from an earlier run. */
  reused: number;
  /** How many uploads are work on other labs. */
  forOtherLabs: number;
}

async function markOne(marking: Marking, marker: AnyMarker, task: Task, all: AllMarked) {
  const { shelf, secret, withArea, signal } = marking;
  const { student } = task;
  const handedIn = await submissionOf(marking, student, task.uploads, task);
  const { files, enrolment, uploads, doubts } = handedIn;
  const lab = variantOf(marking.lab, enrolment);
  const seed = seedFor(secret, lab.id, student.id);
  const facts = { files, seed, enrolment, labVersion: lab.version, pqlab: manifest.version };
  const path = `state/marks/${digest([facts, Boolean(withArea)])}.json`;
  const kept = marking.again ? undefined : await readRecord<MarkRecord>(shelf, path);
  if (kept?.checks) all.reused++;
  else {
    const job = { lab, files, seed, withArea };
    const mark = (each: Job): Promise<Marks> => marker.mark(each, signal);
    const marks = await mark(job);
    const otherVariant = await otherVariantOf(marking.lab, job, marks, mark);
    const record: MarkRecord = { ...facts, ...marks, otherVariant };
    await shelf.write(path, JSON.stringify(record));
  }
  all.marked.set(student, { path, uploads, doubts });
  all.problems.push(...handedIn.problems);
  if (!handedIn.isForThisLab) all.forOtherLabs++;
}

/** A failure that is one student's alone. Any other ends the run. */
function problemFrom(error: unknown, student: Student): Problem {
  if (error instanceof Undecided) return withheld(student, error);
  if (error instanceof NotGraded)
    return withheld(student, {
      message: `The checks did not finish, even when they were run alone. ${error.message}`,
      needs:
        "Grade again on an idle machine. If that fails too, set an override in adjustments.csv.",
    });
  if (!(error instanceof InputError) || error instanceof ShelfError) throw error;
  return problemOf("unreadable", student, `The upload was not graded: ${error.message}.`);
}

/** After a failure, the others finish what they have in hand and take no more. */
async function inParallel(
  marking: Marking,
  jobs: number,
  tasks: readonly Task[],
  work: (marker: AnyMarker, task: Task) => Promise<void>,
): Promise<void> {
  const queue = new PQueue({ concurrency: jobs, autoStart: false });
  // A marker is slow to start, so each is used again. There are never more than `jobs` of them.
  const idle: AnyMarker[] = [];
  const failures: unknown[] = [];
  async function run(task: Task): Promise<void> {
    let marker = idle.pop();
    try {
      marking.signal?.throwIfAborted();
      marker ??= marking.newMarker();
      await work(marker, task);
    } catch (error) {
      failures.push(error);
      queue.clear();
    }
    if (marker) idle.push(marker);
  }
  for (const task of tasks) void queue.add(() => run(task));
  queue.start();
  await queue.onIdle();
  for (const marker of idle) marker.stop();
  if (failures.length) throw failures[0];
}

export async function markAll(marking: Marking, tasks: readonly Task[]): Promise<AllMarked> {
  const all: AllMarked = { marked: new Map(), problems: [], reused: 0, forOtherLabs: 0 };
  const unfinished: Task[] = [];
  let done = 0;
  async function attempt(marker: AnyMarker, task: Task, isLastTry: boolean): Promise<void> {
    try {
      await markOne(marking, marker, task, all);
    } catch (error) {
      if (error instanceof NotGraded && !isLastTry) {
        unfinished.push(task);
        return;
      }
      all.problems.push(problemFrom(error, task.student));
      if (error instanceof OtherLab) all.forOtherLabs++;
    }
    marking.onProgress?.(++done, tasks.length);
  }
  marking.onProgress?.(0, tasks.length);
  await inParallel(marking, marking.jobs, tasks, (marker, task) => attempt(marker, task, false));
  // A task that a clock ended is tried once more alone, since the others may have slowed it.
  await inParallel(marking, 1, unfinished, (marker, task) => attempt(marker, task, true));
  return all;
}
