// The TA's checkoffs.csv, kept in this browser. Each change is made to what is stored at that moment,
// in one transaction, so that two tabs cannot write over each other's rows.
import type { IDBPDatabase } from "idb";
import PQueue from "p-queue";
import {
  appendCheckoffs,
  CHECKOFFS_FILE,
  mergeCheckoffs,
  type NewCheckoff,
} from "../../../kit/course/checkoffs.ts";
import { SiteDatabase } from "../../site/database.ts";
import { storageName } from "../../site/services.ts";
import { Store } from "../../site/store.ts";
import { download } from "../../ui/download.ts";

type Change = (text: string) => string;

/** Where format 1 had the list, in `localStorage`. */
const FORMAT_ONE_KEY = storageName("checkoffs");
const STORE = "list";
const UNSAVED = "This browser cannot save the list. Download it before you leave.";

export const checkoffList = new Store<{ text: string; error?: Error }>({ text: "" });

const otherTabs = new BroadcastChannel(storageName("checkoffs"));
const database = new SiteDatabase("checkoffs", [STORE]);
const saves = new PQueue({ concurrency: 1 });

/** The list as the database last had it. What is shown is always this, with `unsaved` applied. */
let stored = "";
/** They wait here while storage is full or forbidden, and are tried again with each new one. */
let unsaved: Change[] = [];
let downloaded: string | undefined;

const applied = (changes: Change[], text: string): string =>
  changes.reduce((before, change) => change(before), text);

async function update(open: IDBPDatabase, change: Change): Promise<void> {
  const { store, done } = open.transaction(STORE, "readwrite", { durability: "strict" });
  async function write(): Promise<string> {
    stored = (await store.get(CHECKOFFS_FILE)) ?? "";
    const text = change(stored);
    if (text !== stored) await store.put(text, CHECKOFFS_FILE);
    return text;
  }
  const [text] = await Promise.all([write(), done]);
  if (text !== stored) otherTabs.postMessage("changed");
  stored = text;
}

/** `text` joined with format 1's list. Undefined if there is none, or if the two cannot be joined. */
function withFormatOne(text: string): string | undefined {
  try {
    const old = localStorage.getItem(FORMAT_ONE_KEY);
    if (!old) return undefined;
    return !text || text === old ? old : mergeCheckoffs(text, old);
  } catch {
    return undefined;
  }
}

async function saveNow(): Promise<void> {
  const changes = [...unsaved];
  let migrated: string | undefined;
  function migrateAndChange(text: string): string {
    migrated = withFormatOne(text);
    return applied(changes, migrated ?? text);
  }
  try {
    await database.use((open) => update(open, migrateAndChange));
    unsaved = unsaved.slice(changes.length);
    if (migrated) localStorage.removeItem(FORMAT_ONE_KEY);
    checkoffList.set({ text: applied(unsaved, stored) });
  } catch {
    const text = applied(unsaved, withFormatOne(stored) ?? stored);
    checkoffList.set({ text, error: unsaved.length ? new Error(UNSAVED) : undefined });
  }
}

/** Also reads what other tabs have saved. */
const save = (): Promise<void> => saves.add(saveNow);

/** Throws, with nothing changed, if it cannot be made. */
function make(change: Change): void {
  checkoffList.set({ text: change(checkoffList.get().text) });
  unsaved.push(change);
  void save();
}

export const addCheckoff = (row: NewCheckoff): void => make((text) => appendCheckoffs(text, [row]));

export const addCheckoffFile = (file: string, name: string): void =>
  make((text) => mergeCheckoffs(file, text, name, "This browser’s list"));

export async function downloadCheckoffs(): Promise<void> {
  await save();
  downloaded = checkoffList.get().text;
  download(CHECKOFFS_FILE, downloaded);
}

/** Only what the TA has `seen` is removed: another tab may have added a row since. */
export function clearCheckoffs(seen: string): Promise<void> {
  unsaved.push((text) => (text === seen ? "" : text));
  return save();
}

otherTabs.onmessage = save;
window.addEventListener("beforeunload", (event) => {
  if (unsaved.length && checkoffList.get().text !== downloaded) event.preventDefault();
});
void save();
