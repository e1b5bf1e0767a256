// The IndexedDB database of a site's saved work.
import { type IDBPDatabase, openDB } from "idb";
import type { Transact } from "../../kit/store/records.ts";
import { siteFolder } from "../site/services.ts";

const STORE = "records";

let opening: Promise<IDBPDatabase> | undefined;

async function connect(): Promise<IDBPDatabase> {
  const database = await openDB(`pqlab:${siteFolder.pathname}:work`, 1, {
    upgrade: (fresh) => void fresh.createObjectStore(STORE),
    blocking: () => database.close(),
  });
  return database;
}

/** A browser may close a connection at any time, so one that fails is made again. */
async function begin() {
  for (let isRetry = false; ; isRetry = true) {
    try {
      opening ??= connect();
      // Strict, since copies in localStorage are removed once it completes.
      return (await opening).transaction(STORE, "readwrite", { durability: "strict" });
    } catch (error) {
      opening = undefined;
      if (isRetry) throw error;
    }
  }
}

export const transact: Transact = async (work) => {
  const transaction = await begin();
  const { store, done } = transaction;
  const ended = done.catch(() => {});
  try {
    const result = await work({
      keys: async () => (await store.getAllKeys()).map(String),
      get: (key) => store.get(key),
      put: (key, value) => store.put(value, key),
      delete: (key) => store.delete(key),
    });
    await done;
    return result;
  } catch (error) {
    try {
      transaction.abort();
    } catch {
      // It has ended already.
    }
    await ended;
    // A request that was cut off only says so. The transaction knows why.
    throw transaction.error ?? error;
  }
};
