// The TA's checkoffs.csv, kept in this browser. Each change is made to what is stored at that moment,
// in one transaction, so that two tabs cannot write over each other's rows.
import { type IDBPDatabase, openDB } from "idb";
import {
  appendCheckoffs,
  CHECKOFFS_FILE,
  mergeCheckoffs,
  type NewCheckoff,
} from "../../../kit/course/checkoffs.ts";
import { siteFolder } from "../../site/services.ts";
import { Store } from "../../site/store.ts";
import { download } from "../../ui/download.ts";

type Change = (text: string) => string;

/** The name of the database, and of the key in `localStorage` where format 1 had the list. */
const NAME = `pqlab:${siteFolder.pathname}:checkoffs`;
const STORE = "list";
const UNSAVED = "This browser cannot save the list. Download it before you leave.";

export const checkoffList = new Store<{ text: string; error?: Error }>({ text: "" });

const otherTabs = new BroadcastChannel(NAME);
let database: IDBPDatabase | undefined;
let stored = "";
/** They wait here while storage is full or forbidden, and are tried again with each new one. */
let unsaved: Change[] = [];
let downloaded: string | undefined;
let turn = Promise.resolve();

const applied = (changes: Change[], text: string): string =>
  changes.reduce((before, change) => change(before), text);

async function update(change: Change): Promise<void> {
  database ??= await openDB(NAME, 1, { upgrade: (made) => void made.createObjectStore(STORE) });
  const { store, done } = database.transaction(STORE, "readwrite", { durability: "strict" });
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

/** Nothing if there is no such list, or if it cannot be joined to this one. Its key then stays. */
function withFormatOne(text: string): string | undefined {
  try {
    const old = localStorage.getItem(NAME);
    if (!old) return undefined;
    return !text || text === old ? old : mergeCheckoffs(text, old);
  } catch {
    return undefined;
  }
}

/** Also reads what other tabs have saved. */
function save(): Promise<void> {
  turn = turn.then(async () => {
    const changes = [...unsaved];
    let migrated: string | undefined;
    try {
      await update((text) => {
        migrated = withFormatOne(text);
        return applied(changes, migrated ?? text);
      });
      unsaved = unsaved.slice(changes.length);
      if (migrated) localStorage.removeItem(NAME);
      checkoffList.set({ text: applied(unsaved, stored) });
    } catch {
      database = undefined;
      const text = applied(unsaved, withFormatOne(stored) ?? stored);
      checkoffList.set({ text, error: unsaved.length ? new Error(UNSAVED) : undefined });
    }
  });
  return turn;
}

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
