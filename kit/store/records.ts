// How work lies in the browser's database. docs/formats.md describes it.
import { historySchema } from "../work/history.ts";
import { type LabState, savedSchema } from "./state.ts";

/** The database, inside one transaction. */
export interface Records {
  keys(): Promise<string[]>;
  get(key: string): Promise<unknown>;
  put(key: string, value: unknown): Promise<unknown>;
  delete(key: string): Promise<unknown>;
}

/** Keeps all that `work` writes, or none of it. `work` may wait for nothing but its records. */
export type Transact = <T>(work: (records: Records) => Promise<T>) => Promise<T>;

/** Texts that this release cannot read, by the names that they are kept under. */
export type Unreadable = Record<string, string>;

const SCHEMAS = { work: savedSchema, history: historySchema };
const UNREADABLE = "unreadable:";
const CLEARED = "cleared";
/** The handle of the file on disk that follows the work. */
export const WORK_FILE = "file";

export const isOutOfRoom = (error: unknown): boolean =>
  (error as Error | undefined)?.name === "QuotaExceededError";

export async function labsIn(records: Records): Promise<string[]> {
  const labs = (await records.keys()).flatMap(
    (key) => /^(?:work|history):(.+)/.exec(key)?.[1] ?? [],
  );
  return [...new Set(labs)];
}

export async function readLab(records: Records, lab: string): Promise<LabState> {
  return {
    saved: savedSchema.safeParse(await records.get(`work:${lab}`)).data,
    history: historySchema.safeParse(await records.get(`history:${lab}`)).data ?? [],
  };
}

/** A record that cannot be read is set aside, not overwritten. */
export async function writePart(
  records: Records,
  part: keyof typeof SCHEMAS,
  lab: string,
  value: unknown,
): Promise<void> {
  const key = `${part}:${lab}`;
  const before = await records.get(key);
  if (before !== undefined && !SCHEMAS[part].safeParse(before).success)
    await keepUnreadable(records, { [`${key}:${Date.now()}`]: JSON.stringify(before) });
  await records.put(key, value);
}

export const dropHistory = (records: Records, lab: string): Promise<unknown> =>
  records.delete(`history:${lab}`);

export async function keepUnreadable(records: Records, texts: Unreadable): Promise<void> {
  for (const [name, text] of Object.entries(texts)) await records.put(UNREADABLE + name, text);
}

export async function readUnreadable(records: Records): Promise<Unreadable> {
  const texts: Unreadable = {};
  for (const key of await records.keys())
    if (key.startsWith(UNREADABLE))
      texts[key.slice(UNREADABLE.length)] = String(await records.get(key));
  return texts;
}

/** The mark that the last clearing left, by which a tab can tell that there has been another. */
export const lastClearing = (records: Records): Promise<unknown> => records.get(CLEARED);

/** Removes all that an export holds. A lab's record that cannot be read is in none, so it stays. */
export async function clearRecords(records: Records, mark: string): Promise<void> {
  for (const lab of await labsIn(records)) {
    for (const [part, schema] of Object.entries(SCHEMAS)) {
      const key = `${part}:${lab}`;
      if (schema.safeParse(await records.get(key)).success) await records.delete(key);
    }
  }
  for (const key of await records.keys()) if (key.startsWith(UNREADABLE)) await records.delete(key);
  await records.delete(WORK_FILE);
  await records.put(CLEARED, mark);
}
