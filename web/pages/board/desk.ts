// What a TA has opened and picked. It outlives the view, and is never stored.

import type { SavedFile } from "../../../base/sheet.ts";
import type { Dropped } from "../../../kit/class/dropped.ts";
import { Store } from "../../site/store.ts";

export const classFiles = new Store<{ uploads?: Dropped[]; gradebook?: SavedFile }>({});

/** The id that the TA typed or confirmed, and the copies that they chose, hold for these entries only. */
export const choice = new Store<{ keys: string[]; typed?: string; copies?: string[] }>({
  keys: [],
});

export const checker = new Store("");
