// A database write can be cut off by a reload. So each tab also keeps its edits in localStorage,
// which is written at once, until the database has them.
import { z } from "zod";
import { type Item, type LocalItems, parsed } from "./local.ts";
import { type Edit, editSchema } from "./state.ts";

export interface Journal extends Item {
  edits: Edit[];
}

const nameOf = (tab: string): string => `unsaved:${tab}`;

/** Returns whether there was room. */
export const writeJournal = (local: LocalItems, tab: string, edits: readonly Edit[]): boolean =>
  local.write(nameOf(tab), edits.length ? JSON.stringify(edits) : undefined);

/** Those of all other tabs, open or closed. */
export function readJournals(local: LocalItems, tab: string): Journal[] {
  return local.read(/^unsaved:/).flatMap((item) => {
    const edits = parsed(z.array(editSchema), item.text);
    return edits && item.name !== nameOf(tab) ? [{ ...item, edits }] : [];
  });
}
