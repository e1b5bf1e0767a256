// An exported file that the student has chosen, and that is written again as their work changes.

import PQueue from "p-queue";
import { WORK_FILE } from "../../kit/store/records.ts";
import { exportWork } from "../../kit/store/transfer.ts";
import { Store } from "../site/store.ts";
import { transact } from "./database.ts";
import { today } from "./export.ts";
import { fileChosenAt } from "./marks.ts";
import { workStore } from "./store.ts";

/** File System Access, which only Chrome and Edge have, and TypeScript does not declare. */
interface Handle extends FileSystemFileHandle {
  queryPermission(options: typeof WRITING): Promise<PermissionState>;
  requestPermission(options: typeof WRITING): Promise<PermissionState>;
}
const picking = window as { showSaveFilePicker?(options: object): Promise<Handle> };

const WRITING = { mode: "readwrite" } as const;
const SECONDS_BETWEEN_WRITES = 2;

export interface DiskFile {
  handle: Handle;
  /** After a restart, a browser wants a click before it allows writing again. */
  state: "following" | "paused" | "failed";
}

export const canFollowFile = Boolean(picking.showSaveFilePicker);
export const diskFile = new Store<DiskFile | undefined>(undefined);

let timer: number | undefined;
const writes = new PQueue({ concurrency: 1 });

async function write(): Promise<void> {
  const file = diskFile.get();
  // The file may be the only copy of what the browser has lost, so it is never emptied.
  if (!file || file.state === "paused" || !workStore.isWhole() || !workStore.labs().length) return;
  let state: DiskFile["state"] = "following";
  try {
    const text = exportWork(workStore);
    const stream = await file.handle.createWritable();
    await stream.write(text);
    await stream.close();
  } catch (error) {
    state = (error as Error).name === "NotAllowedError" ? "paused" : "failed";
  }
  if (diskFile.get() === file && state !== file.state) diskFile.set({ ...file, state });
}

function writeNow(): void {
  clearTimeout(timer);
  timer = undefined;
  void writes.add(write);
}

async function recall(): Promise<void> {
  const stored = await transact((records) => records.get(WORK_FILE)).catch(() => undefined);
  const handle = stored as Handle | undefined;
  const isAllowed = (await handle?.queryPermission(WRITING)) === "granted";
  diskFile.set(handle && { handle, state: isAllowed ? "following" : "paused" });
  writeNow();
}

/** Goes on with the file of an earlier visit. */
export async function resumeFile(): Promise<void> {
  if (!canFollowFile) return;
  workStore.subscribe(() => {
    timer ??= window.setTimeout(writeNow, SECONDS_BETWEEN_WRITES * 1000);
  });
  document.addEventListener("visibilitychange", () => {
    if (timer) writeNow();
  });
  fileChosenAt.subscribe(recall);
  await recall();
}

export async function chooseFile(): Promise<void> {
  const handle = await picking
    .showSaveFilePicker?.({
      // A name of its own, so that it is not saved over an export that is still needed.
      suggestedName: `pqlab-work-since-${today()}.json`,
      types: [{ description: "pqlab work", accept: { "application/json": [".json"] } }],
    })
    .catch((error: Error) => {
      if (error.name !== "AbortError") throw error;
    });
  if (!handle) return;
  diskFile.set({ handle, state: "following" });
  writeNow();
  // If the database is full or forbidden, the file is followed for this visit only.
  await transact((records) => records.put(WORK_FILE, handle)).then(
    () => fileChosenAt.set(String(Date.now())),
    () => {},
  );
}

export async function allowFile(): Promise<void> {
  await diskFile.get()?.handle.requestPermission(WRITING);
  fileChosenAt.set(String(Date.now()));
}

/** The file stays as it is. */
export async function dropFile(): Promise<void> {
  diskFile.set(undefined);
  await transact((records) => records.delete(WORK_FILE));
  fileChosenAt.set("");
}
