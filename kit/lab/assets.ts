// What a site has of its labs. None of it is private.
import type { Target } from "../board/target.ts";
import type { Lab, LabSummary } from "./lab.ts";
import { rendered } from "./render.ts";

export const COURSE_ASSET = "course.json";

/** By their paths in the site: each lab with its Markdown as HTML, and the list of them in order. */
export function labAssets(labs: readonly Lab[]): Record<string, string> {
  const summaries = labs.map(
    ({
      id,
      title,
      summary,
      minutes,
      language,
      block,
      week,
      reading,
      version,
      template,
    }): LabSummary => ({
      ...{ id, title, summary, minutes, language, block, week, reading },
      version,
      varies: Boolean(template),
    }),
  );
  return {
    ...Object.fromEntries(
      labs.map((lab) => [`labs/${lab.id}.json`, JSON.stringify(rendered(lab))]),
    ),
    "labs.json": JSON.stringify(summaries),
  };
}

/** Those that go on a board, without their words. */
export const targetsAmong = (labs: readonly Lab[]): Target[] =>
  labs
    .filter(
      ({ language, boardSource }) => language === "verilog" || language === "hls" || boardSource,
    )
    .map(({ handout: _, hints: __, template, ...lab }) => ({
      ...lab,
      template: template && { ...template, "handout.md": "" },
    }));

export interface SiteLab extends Lab {
  /** The site lacks them, so its pages cannot give this lab's grades. */
  hasPrivateChecks?: boolean;
}
