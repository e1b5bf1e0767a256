// Takes over the work that pqlab 0.1 kept in localStorage, where a tab of it may still be writing.

import { isSame } from "../../base/files.ts";
import { fingerprint } from "../../base/fingerprint.ts";
import { type History, historySchema, joined, WHY } from "../work/history.ts";
import { type Work, withoutBeforeReset, workSchema } from "../work/work.ts";
import { type Item, type LocalItems, parsed } from "./local.ts";
import type { Unreadable } from "./records.ts";
import type { LabState } from "./state.ts";

const OLD_TAB = "localStorage";

/**
 * A tab of the old release empties its editor when its lab's key goes, and with it any code that it
 * had no room to save. So the histories go at once, and the small records of work after a quiet week.
 */
const WORK_STAYS_MILLISECONDS = 7 * 24 * 3_600_000;

/** With neither `work` nor `history`, it could not be read. */
export interface OldRecord extends Item {
  lab: string;
  work?: Work;
  history?: History;
}

export const isOldKey = (local: LocalItems, key: string | null): boolean =>
  /^(work|history):/.test(local.nameOf(key) ?? "");

/** Histories come first, since what Reset replaced is looked for in them. */
export function readOldRecords(local: LocalItems): OldRecord[] {
  return [...local.read(/^history:/), ...local.read(/^work:/)].map((item) => {
    const [part, lab = "", setAside] = item.name.split(":");
    if (setAside) return { ...item, lab };
    return part === "work"
      ? { ...item, lab, work: parsed(workSchema, item.text) }
      : { ...item, lab, history: parsed(historySchema, item.text) };
  });
}

export function unreadableAmong(records: readonly OldRecord[]): Unreadable {
  const unread = records.filter(({ work, history }) => !work && !history);
  return Object.fromEntries(unread.map(({ name, text }) => [`${name}:${fingerprint(text)}`, text]));
}

/** A record is taken once, so one that is still there never undoes later work. */
export function withOldRecord(state: LabState, old: OldRecord): LabState {
  const { saved } = state;
  if (old.history) return { saved, history: joined([...old.history, ...state.history]) };
  if (!old.work) return state;
  const { work, history } = withoutBeforeReset({ work: old.work, history: state.history });
  if (saved?.taken?.text === old.text)
    return history.length > state.history.length ? { saved, history } : state;

  const taken = { text: old.text, at: Date.now() };
  // Its time is not known. Any edit that is still on its way counts as later.
  const next = { work, at: (saved?.at ?? 0) + 1, by: OLD_TAB, taken };
  if (!saved || saved.by === OLD_TAB) return { saved: next, history };

  const before = parsed(workSchema, saved.taken?.text ?? "");
  const wasOnlyRun = before && isSame(before.files, work.files);
  if (wasOnlyRun || isSame(saved.work.files, work.files))
    return { saved: { ...saved, taken }, history };
  const replaced = { at: Date.now(), why: WHY.otherTab, files: saved.work.files };
  return {
    saved: { ...next, work: { ...saved.work, enrolment: undefined, ...work } },
    history: joined([replaced, ...history]),
  };
}

/** Call it only once the database has committed `state`, with this record in it. */
export function freeOldRecord(local: LocalItems, old: OldRecord, { saved }: LabState): void {
  const quiet = Date.now() - (saved?.taken?.at ?? Date.now());
  if (!old.work || quiet > WORK_STAYS_MILLISECONDS) local.free(old);
}
