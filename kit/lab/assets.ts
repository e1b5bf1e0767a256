// What a site has of its labs. None of it is private.
import { pick } from "es-toolkit";
import type { Target } from "../board/target.ts";
import { packed } from "../design/packed.ts";
import { forStudents } from "./for-students.ts";
import type { Lab, LabSummary } from "./lab.ts";
import { rendered } from "./render.ts";

export const COURSE_ASSET = "course.json";

const summaryOf = (lab: Lab): LabSummary => ({
  ...pick(lab, [
    "id",
    "title",
    "summary",
    "minutes",
    "language",
    "block",
    "week",
    "reading",
    "version",
  ]),
  varies: Boolean(lab.template),
});

/** By their paths in the site: each lab with its Markdown as HTML, and the list of them in order. */
export function labAssets(labs: readonly Lab[]): Record<string, string> {
  return {
    ...Object.fromEntries(
      labs.map((lab) => [
        `labs/${lab.id}.json`,
        JSON.stringify(packed(rendered(forStudents(lab)))),
      ]),
    ),
    "labs.json": JSON.stringify(labs.map(summaryOf)),
  };
}

export const goesOnBoard = ({ language, boardSource }: Lab): boolean =>
  language === "verilog" || language === "hls" || boardSource !== "";

/** Those that go on a board, without their words. */
export const targetsAmong = (labs: readonly Lab[]): Target[] =>
  labs.filter(goesOnBoard).map((whole) => {
    const { handout: _, template, ...lab } = forStudents(whole, false);
    return { ...lab, template: template && { ...template, "handout.md": "" } };
  });

export interface SiteLab extends Lab {
  /** The site lacks them, so its pages cannot give this lab's grades. */
  hasPrivateChecks?: boolean;
}
