import { type IDBPDatabase, openDB } from "idb";
import { storageName } from "./services.ts";

/** One of this site's IndexedDB databases. It is opened when it is first used. */
export class SiteDatabase {
  readonly #name: string;
  readonly #stores: readonly string[];
  #connection: Promise<IDBPDatabase> | undefined;

  constructor(name: string, stores: readonly string[]) {
    this.#name = storageName(name);
    this.#stores = stores;
  }

  /** A browser may close a connection at any time, so after a failure the next use makes another. */
  async use<T>(work: (database: IDBPDatabase) => T | Promise<T>): Promise<T> {
    try {
      this.#connection ??= this.#connect();
      return await work(await this.#connection);
    } catch (error) {
      this.#connection = undefined;
      throw error;
    }
  }

  async #connect(): Promise<IDBPDatabase> {
    const database = await openDB(this.#name, 1, {
      upgrade: (fresh) => {
        for (const store of this.#stores) fresh.createObjectStore(store);
      },
      // Another tab is waiting to upgrade or delete it.
      blocking: () => database.close(),
    });
    return database;
  }
}
