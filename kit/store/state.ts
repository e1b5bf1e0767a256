// What a browser holds of one lab, and how a tab's edit changes it.
import { z } from "zod";
import { isSame } from "../../base/files.ts";
import { type History, historySchema, tidied, WHY } from "../work/history.ts";
import { workSchema } from "../work/work.ts";

export const savedSchema = z.looseObject({
  work: workSchema,
  /** When the files last changed, in milliseconds since 1970. It never goes back. */
  at: z.number(),
  /** The tab that changed them. */
  by: z.string(),
  /** The record in localStorage that was last taken over, and when. */
  taken: z.object({ text: z.string(), at: z.number() }).optional(),
});

type Saved = z.infer<typeof savedSchema>;

export interface LabState {
  /** Absent until the lab is started. */
  saved?: Saved;
  history: History;
}

export const NOT_STARTED: LabState = { history: [] };

export const editSchema = z.object({
  lab: z.string(),
  by: z.string(),
  at: z.number(),
  /** The `at` of the files that the tab was showing. */
  after: z.number(),
  fields: workSchema.partial(),
  versions: historySchema,
});

export type Edit = z.infer<typeof editSchema>;

/** The `at` for a change made now, even if the clock has been put back. */
export const nextTime = ({ saved }: LabState): number => Math.max(Date.now(), (saved?.at ?? 0) + 1);

/** When two tabs changed the files unknown to each other: the earlier change. */
function overwritten(saved: Saved | undefined, edit: Edit): History {
  const { files } = edit.fields;
  if (!saved || !files || saved.by === edit.by || saved.at <= edit.after) return [];
  if (isSame(files, saved.work.files)) return [];
  const earlier = edit.at < saved.at ? files : saved.work.files;
  return [{ at: Math.max(edit.at, saved.at), why: WHY.otherTab, files: earlier }];
}

function savedAfter(saved: Saved | undefined, { fields, at, by }: Edit): Saved | undefined {
  const { files, enrolment, labVersion, ...notes } = fields;
  if (files && at >= (saved?.at ?? 0)) {
    const work = { ...saved?.work, ...notes, format: 1 as const, files, enrolment, labVersion };
    return { ...saved, work, at, by };
  }
  if (!saved || !Object.keys(fields).length) return saved;
  return {
    ...saved,
    work: { ...saved.work, ...(files ? notes : fields), files: saved.work.files },
  };
}

/** The later files win. Applying an edit again changes nothing, so a journal may be replayed. */
export function withEdit({ saved, history }: LabState, edit: Edit): LabState {
  const added = [...overwritten(saved, edit), ...edit.versions];
  return {
    saved: savedAfter(saved, edit),
    history: added.length ? tidied([...added, ...history]) : history,
  };
}
