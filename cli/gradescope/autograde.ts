// One run in Gradescope's folders. docs/gradescope.md describes it.
import { mkdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { z } from "zod";
import { asNotGraded, InputError } from "../../base/errors.ts";
import type { Files } from "../../base/files.ts";
import { type HandedIn, submissionOf } from "../../kit/class/marks/handed-in.ts";
import { type Job, Marker, type Marks } from "../../kit/class/marks/marker.ts";
import type { Course } from "../../kit/course/course-file.ts";
import { idKey } from "../../kit/course/ids.ts";
import { checkedSecret, SECRET_FILE, seedFor } from "../../kit/course/secret.ts";
import { type Lab, parseLab, variantOf } from "../../kit/lab/lab.ts";
import { hasPrivateChecks, isPrivate } from "../../kit/lab/private.ts";
import manifest from "../../package.json" with { type: "json" };
import type { Platform } from "../../wasm/platform.ts";
import { uploadsInFolder } from "../disk/class.ts";
import { readTextFile, replaceFile } from "../disk/files.ts";
import { printable } from "../print.ts";
import { type Results, resultsOf } from "./results.ts";

export const SETTINGS_FILE = "settings.json";
const MAX_JSON_MEGABYTES = 200;

export interface Settings {
  lab: string;
  /** With the private checks joined on. */
  files: Files;
  course: Course;
  /** The id that students type for their variant. */
  id: "sid" | "email" | "login";
  /** In place of the assignment's total. */
  points?: number;
}

const text = z.union([z.string(), z.number()]).transform(String).catch("");
const metadataSchema = z.object({
  id: text,
  created_at: text,
  users: z.array(z.object({ id: text, sid: text, email: text })).catch([]),
  assignment: z.object({ total_points: z.coerce.number().positive() }).optional().catch(undefined),
});

const readJson = (path: string) => JSON.parse(readTextFile(path, MAX_JSON_MEGABYTES));
export const readSettings = (root: string): Settings =>
  readJson(join(root, "source", SETTINGS_FILE));

/** A group is graded as the same member whoever submits, and may work on any member's variant. */
function studentOf(users: z.infer<typeof metadataSchema>["users"], kind: Settings["id"]) {
  const members = users
    .map((user) => ({ ...user, login: user.email.replace(/@.*/, "") }))
    .sort((a, b) => a.email.localeCompare(b.email));
  const [first] = members;
  // An instructor's trial of the autograder may have no user.
  const id = (first && (first[kind] || first.email || first.id)) || "staff";
  const ids = members.flatMap(({ sid, email, login }) => [sid, email, login]);
  return { id, typedId: id, name: "", ids: [id, ...ids].filter(Boolean).map(idKey) };
}

/** A second attempt has new workers. */
function markWithRetry(marker: Marker, job: Job): Promise<Marks> {
  return marker.mark(job).catch((error: Error) => {
    console.error(`pqlab: trying once more. ${printable(error.message)}`);
    return marker.mark(job);
  });
}

function withoutPrivateInputs({ checks, output }: Marks, lab: Lab, files: Files): Marks {
  if (!hasPrivateChecks(files)) return { checks, output };
  const told = checks.map((result, at) => {
    if (!isPrivate(files, lab.checks[at]?.id ?? "")) return result;
    const message = result.passed ? "Passed." : "Failed. This check’s inputs are private.";
    return { ...result, message, measured: undefined };
  });
  // Code can print the inputs that it is given.
  return { checks: told, output: "" };
}

async function grade(root: string, marker: Marker): Promise<Results> {
  const { course, points, ...settings } = readSettings(root);
  const standard = parseLab(settings.lab, settings.files);
  const secret = checkedSecret(readTextFile(join(root, "source", SECRET_FILE), 1), SECRET_FILE);
  const { id, created_at, users, assignment } = metadataSchema.parse(
    readJson(join(root, "submission_metadata.json")),
  );
  const student = studentOf(users, settings.id);
  const total = points ?? assignment?.total_points;
  const uploads = uploadsInFolder(join(root, "submission"));
  let submission: HandedIn;
  try {
    if (!uploads.length) throw new InputError("it is empty");
    const named = uploads.map((upload) => ({ ...upload, owner: student.id, name: upload.path }));
    submission = await submissionOf({ course, lab: standard }, student, named);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const cause = error.message.replace(/\.$/, "");
    const message = `Your upload was not graded: ${cause}.\nUpload the file that the lab’s page exports, or your source files.`;
    return resultsOf(standard, [], message, total);
  }
  const { files, enrolment, problems } = submission;
  const lab = variantOf(standard, enrolment);
  // A regrade meets the same inputs, and a resubmission does not.
  const seed = seedFor(secret, standard.id, student.id, `${id} ${created_at}`);
  const marks = await markWithRetry(marker, { lab, files, seed, sparesMemory: true });
  const { checks, output } = withoutPrivateInputs(marks, lab, settings.files);
  const variant = enrolment ? `, as the variant of ${enrolment.student}` : "";
  const lines = [
    ...problems.map(({ message }) => message),
    `Graded ${lab.id}${variant}, with the seed ${seed} (pqlab ${manifest.version}, lab ${lab.version}).`,
    lab.prose.length && "Written answers are marked by staff, and are not in this score.",
    output && `Your code printed:\n${output}`,
  ];
  return resultsOf(lab, checks, lines.filter(Boolean).join("\n"), total);
}

/**
 * Every results.json must have a score, and Gradescope records it. So the file is written only when
 * the mark is whole. Without one, Gradescope says that the autograder failed.
 */
export async function autograde(platform: Platform, root: string): Promise<Results> {
  const path = join(root, "results", "results.json");
  mkdirSync(dirname(path), { recursive: true });
  rmSync(path, { force: true });
  const marker = new Marker(platform);
  try {
    const results = await grade(root, marker);
    replaceFile(path, JSON.stringify(results));
    return results;
  } catch (error) {
    throw asNotGraded(error);
  } finally {
    marker.stop();
  }
}
