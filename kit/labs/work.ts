// A student's work on one lab, as it is stored. docs/labs.md describes the format.
import { z } from "zod";
import type { Files } from "./lab.ts";

const files = z.record(z.string(), z.string());

/** Loose, so that saving keeps any fields that a later release added. */
const workFile = z.looseObject({
  format: z.literal(1),
  files,
  /** What Reset replaced. */
  beforeReset: files.optional(),
  lastScore: z.object({ score: z.number(), max_score: z.number() }).optional(),
});

export type Work = z.infer<typeof workFile>;

export interface KeyValueStore {
  getItem(key: string): string | null;
  setItem(key: string, value: string): void;
}

export class WorkStore {
  readonly #store: () => KeyValueStore;
  readonly #site: string;

  /** `site` keeps apart the sites on one host. `store` may throw: browsers can forbid storage. */
  constructor(store: () => KeyValueStore, site: string) {
    this.#store = store;
    this.#site = site;
  }

  key(lab: string): string {
    return `pqlab:${this.#site}:work:${lab}`;
  }

  load(lab: string): Work | undefined {
    try {
      return workFile.parse(JSON.parse(this.#store().getItem(this.key(lab)) ?? ""));
    } catch {
      return undefined;
    }
  }

  /** Returns whether it was saved. A record that cannot be read is set aside, not overwritten. */
  save(lab: string, changes: Partial<Work> & { files: Files }): boolean {
    try {
      const [store, key, saved] = [this.#store(), this.key(lab), this.load(lab)];
      const unreadable = saved ? null : store.getItem(key);
      if (unreadable) store.setItem(`${key}:unreadable:${Date.now()}`, unreadable);
      store.setItem(key, JSON.stringify({ ...saved, ...changes, format: 1 }));
      return true;
    } catch {
      return false;
    }
  }
}
