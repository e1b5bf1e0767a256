// `pqlab course build`.
import { InputError } from "../../base/errors.ts";
import { plural } from "../../base/format.ts";
import { instantOf } from "../../kit/course/opening.ts";
import { unknownChapters } from "../../kit/grading/omissions.ts";
import type { Context, Outcome } from "../context.ts";
import { chapterFiles, readChapters } from "../disk/chapters.ts";
import { readCourse } from "../disk/course.ts";
import { checkSiteFolder, labsOf, writeCourseSite } from "../disk/course-site.ts";

export async function buildCourseCommand(
  context: Context,
  file: string,
  { out, at }: { out: string; at?: string },
): Promise<Outcome> {
  const folder = readCourse(file);
  const { course } = folder;
  const now = at === undefined ? new Date() : instantOf(course, at);
  const assigned = labsOf(folder);
  const chapters = readChapters(file, folder);
  const chapterIds = chapters.map(({ id }) => id);
  const unread = assigned.flatMap((lab) => unknownChapters(lab, `${lab.id}/lab.toml`, chapterIds));
  if (unread.length) throw new InputError(unread.join("\n"));
  checkSiteFolder(out);
  const standard = await context.siteFolder();
  const own = chapterFiles(chapters, folder, standard);
  const { labs, unopened, notice } = writeCourseSite(standard, course, assigned, out, now, own);
  const withChapters = chapters.length ? ` and ${plural(chapters.length, "chapter")} of yours` : "";
  const lines = [
    `Wrote the site, with ${plural(labs.length, "lab")}${withChapters}, to ${out}. Any static host can serve it, as can pqlab serve.`,
    ...chapters.map(({ id, file }) => `${file} is at #/notes/${id}`),
    at !== undefined && `It has every lab that opens by ${at}, so do not publish it before then.`,
    notice,
  ];
  return {
    ok: true,
    json: {
      site: out,
      labs: labs.map(({ id }) => id),
      chapters: chapterIds,
      unopened: unopened.map(({ id, opens }) => ({ id, opens })),
    },
    text: lines.filter(Boolean).join("\n"),
  };
}
