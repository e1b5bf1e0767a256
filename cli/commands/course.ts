// `pqlab course new` and `pqlab course build`.
import { existsSync } from "node:fs";
import { InputError } from "../../base/errors.ts";
import { freshVariantSeed } from "../../kit/course/course-file.ts";
import { MODULE } from "../../kit/work/progress.ts";
import type { Context, Outcome } from "../context.ts";
import { readCourse } from "../disk/course.ts";
import { checkSiteFolder, labsOf, writeCourseSite } from "../disk/course-site.ts";
import { writeOutput } from "../disk/files.ts";
import { labsInOrder } from "../disk/labs.ts";

const head = (variantSeed: string): string => `format = 1
title = "Post-quantum cryptography in hardware"
board = "basys3"
# site = "https://example.edu/pqlab/"
# Each student's variant is drawn with this. Do not change it in mid-term.
variant_seed = "${variantSeed}"

[late]
percent_per_day = 0
`;

export function newCourseCommand(file: string, { module }: { module?: boolean }): Outcome {
  if (existsSync(file)) throw new InputError(`${file} is there already`);
  const labs = module ? MODULE : labsInOrder().map(({ id }) => id);
  const tables = labs.map(
    (id) => `\n[[labs]]\nid = "${id}"\nweight = 1\n# due = 2027-01-29T23:59:00\n`,
  );
  writeOutput(file, head(freshVariantSeed()) + tables.join(""), { withFolders: true });
  return { ok: true, json: { file, labs }, text: `Wrote ${file}, with ${labs.length} labs.` };
}

export async function buildCourseCommand(
  context: Context,
  file: string,
  out: string,
): Promise<Outcome> {
  const folder = readCourse(file);
  const labs = labsOf(folder);
  checkSiteFolder(out);
  writeCourseSite(await context.siteFolder(), folder.course, labs, out);
  return {
    ok: true,
    json: { site: out, labs: labs.map(({ id }) => id) },
    text: `Wrote the site, with ${labs.length} labs, to ${out}. Any static host can serve it, as can pqlab serve.`,
  };
}
