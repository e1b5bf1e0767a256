// All that a tab knows of, and the database does not yet hold.
import { type History, joined } from "../work/history.ts";
import type { Journal } from "./journal.ts";
import { type OldRecord, withOldRecord } from "./migration.ts";
import { type Edit, type LabState, withEdit } from "./state.ts";

/** Never changed in place, so a commit can tell afterwards which of it it has written. */
export interface Waiting {
  own: readonly Edit[];
  journals: readonly Journal[];
  /** What other tabs have said that they could not save. */
  heard: readonly Edit[];
  old: readonly OldRecord[];
  /** Histories that the database has no room for, by lab. */
  crowdedOut: ReadonlyMap<string, History>;
}

export const NOTHING_WAITS: Waiting = {
  own: [],
  journals: [],
  heard: [],
  old: [],
  crowdedOut: new Map(),
};

export const editsIn = ({ own, journals, heard }: Waiting): Edit[] =>
  [...journals.flatMap(({ edits }) => edits), ...heard, ...own].sort((a, b) => a.at - b.at);

export const editedLabs = (waiting: Waiting): string[] => editsIn(waiting).map(({ lab }) => lab);

export const waitingLabs = (waiting: Waiting): string[] => [
  ...editedLabs(waiting),
  ...waiting.old.map(({ lab }) => lab),
  ...waiting.crowdedOut.keys(),
];

/** A lab as it will be once all of this is written. */
export function withWaiting(stored: LabState, lab: string, waiting: Waiting): LabState {
  const crowdedOut = waiting.crowdedOut.get(lab);
  let state = crowdedOut
    ? { ...stored, history: joined([...crowdedOut, ...stored.history]) }
    : stored;
  for (const old of waiting.old) if (old.lab === lab) state = withOldRecord(state, old);
  for (const edit of editsIn(waiting)) if (edit.lab === lab) state = withEdit(state, edit);
  return state;
}

/** What is left of `now` once the edits of `written` are in the database. */
export function withoutEdits(now: Waiting, written: Waiting): Waiting {
  return {
    ...now,
    own: now.own.filter((edit) => !written.own.includes(edit)),
    journals: now.journals.filter((journal) => !written.journals.includes(journal)),
    heard: now.heard.filter((edit) => !written.heard.includes(edit)),
  };
}
