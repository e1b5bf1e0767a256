// For tests: a browser's database, localStorage and tabs, in memory.
import { type KeyValueStore, LocalItems } from "../../kit/store/local.ts";
import type { Transact } from "../../kit/store/records.ts";
import { WorkStore } from "../../kit/store/store.ts";

const sizeOf = (items: Map<string, unknown>): number => JSON.stringify([...items]).length;
const full = (): Error => new DOMException("no room", "QuotaExceededError");

export class Browser {
  records = new Map<string, unknown>();
  readonly items = new Map<string, string>();
  /** In characters. */
  readonly room = { records: Number.POSITIVE_INFINITY, items: Number.POSITIVE_INFINITY };
  /** The database fails after this many more writes. */
  writesLeft = Number.POSITIVE_INFINITY;
  isForbidden = false;
  readonly #tabs = new Set<WorkStore>();
  #turn: Promise<unknown> = Promise.resolve();

  readonly #transact: Transact = (work) => {
    const result = this.#turn.then(async () => {
      if (this.isForbidden) throw new DOMException("forbidden", "SecurityError");
      const draft = new Map(this.records);
      const value = await work({
        keys: async () => [...draft.keys()],
        get: async (key) => structuredClone(draft.get(key)),
        delete: async (key) => draft.delete(key),
        put: async (key, record) => {
          if (this.writesLeft-- <= 0) throw new DOMException("cut off", "AbortError");
          draft.set(key, structuredClone(record));
        },
      });
      if (sizeOf(draft) > Math.max(this.room.records, sizeOf(this.records))) throw full();
      this.records = draft;
      return value;
    });
    this.#turn = result.catch(() => {});
    return result;
  };

  #storage(): KeyValueStore {
    const { items, room } = this;
    return {
      length: items.size,
      key: (at) => [...items.keys()][at] ?? null,
      getItem: (key) => items.get(key) ?? null,
      removeItem: (key) => items.delete(key),
      setItem(key, text) {
        if (sizeOf(new Map(items).set(key, text)) > room.items) throw full();
        items.set(key, text);
      },
    };
  }

  /** A tab that `isAsleep` hears nothing from the others. */
  async open({ isAsleep = false } = {}) {
    const tab = { isClosed: false, wasCleared: false };
    const store: WorkStore = new WorkStore({
      transact: (work) => (tab.isClosed ? new Promise(() => {}) : this.#transact(work)),
      local: new LocalItems(() => this.#storage(), "/fall/"),
      tell: (news) => {
        for (const other of this.#tabs) if (other !== store) void other.hear(structuredClone(news));
      },
      onEdit() {},
      onCleared() {
        tab.wasCleared = true;
      },
    });
    if (!isAsleep) this.#tabs.add(store);
    await store.open();
    const close = (): void => {
      tab.isClosed = true;
      this.#tabs.delete(store);
    };
    return Object.assign(store, { close, wasCleared: () => tab.wasCleared });
  }

  /** Nothing here waits for a timer, so all is done by the next one. */
  settle(): Promise<void> {
    return new Promise((resolve) => setTimeout(resolve));
  }
}
