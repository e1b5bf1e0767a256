// The IndexedDB database of a site's saved work.

import type { Transact } from "../../kit/store/records.ts";
import { SiteDatabase } from "../site/database.ts";

const STORE = "records";

const database = new SiteDatabase("work", [STORE]);

/** Strict, since copies in localStorage are removed once it completes. */
const begin = () =>
  database.use((open) => open.transaction(STORE, "readwrite", { durability: "strict" }));

export const transact: Transact = async (work) => {
  // If the browser has closed the connection, the second try is on a new one.
  const transaction = await begin().catch(begin);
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
