// A student's work on one lab, as it is stored. docs/formats.md describes the format.
import { z } from "zod";
import { filesSchema, type History, historySchema, tidied } from "./history.ts";
import type { Files } from "./lab.ts";
import { triesSchema } from "./tries.ts";
import { enrolmentSchema } from "./variants.ts";

/** Loose, so that saving keeps any fields that a later release added. */
export const workSchema = z.looseObject({
  format: z.literal(1),
  files: filesSchema,
  /** What Reset replaced. */
  beforeReset: filesSchema.optional(),
  lastScore: z.object({ score: z.number(), max_score: z.number() }).optional(),
  /** The lab's version when the files were last changed or run. */
  labVersion: z.string().optional(),
  /** Whose variant the files were last changed or run for. Marking never believes it. */
  enrolment: enrolmentSchema.optional().catch(undefined),
  /** The newest verification of each source: `emulated` and `board`. */
  boardRuns: z
    .record(
      z.string(),
      z.looseObject({ passed: z.boolean(), design_hash: z.string().nullable(), at: z.string() }),
    )
    .optional()
    .catch(undefined),
  /** Only #/hls has them. */
  tries: triesSchema.optional().catch(undefined),
});

export type Work = z.infer<typeof workSchema>;

/** What is kept beside a lab's files. */
export type Notes = Partial<Work> & { files?: never; format?: never };

export interface KeyValueStore {
  getItem(key: string): string | null;
  setItem(key: string, value: string): void;
  /** Only exporting and clearing need these. */
  readonly length?: number;
  key?(index: number): string | null;
  removeItem?(key: string): void;
}

export class WorkStore {
  readonly #store: () => KeyValueStore;
  readonly #site: string;
  readonly #listeners = new Set<() => void>();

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
      return workSchema.parse(JSON.parse(this.#store().getItem(this.key(lab)) ?? ""));
    } catch {
      return undefined;
    }
  }

  /** Returns whether it was saved. */
  save(lab: string, changes: Partial<Work> & { files: Files }): boolean {
    const saved = this.load(lab);
    const isSaved = this.#write(this.key(lab), { ...saved, ...changes, format: 1 }, Boolean(saved));
    if (isSaved) this.announce();
    return isSaved;
  }

  /** Sets fields of a lab's work, and leaves its files alone. A lab that is not started has none. */
  annotate(lab: string, notes: Notes): void {
    const work = this.load(lab);
    if (work) this.save(lab, { ...notes, files: work.files });
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  announce(): void {
    for (const listener of this.#listeners) listener();
  }

  history(lab: string): History {
    return this.#readHistory(lab) ?? [];
  }

  /** Adds to the history, and returns whether that was saved. */
  remember(lab: string, versions: History): boolean {
    const saved = this.#readHistory(lab);
    return this.#write(
      this.#historyKey(lab),
      tidied([...versions, ...(saved ?? [])]),
      Boolean(saved),
    );
  }

  /** Those with saved work. */
  labs(): string[] {
    const prefix = this.key("");
    const names = this.#keys().filter((key) => key.startsWith(prefix));
    return names.map((key) => key.slice(prefix.length)).filter((lab) => !lab.includes(":"));
  }

  /** Removes this site's work and history. Records that this release cannot read stay. */
  clear(): void {
    for (const lab of this.labs().filter((name) => this.load(name))) {
      for (const key of [this.key(lab), this.#historyKey(lab)]) this.#store().removeItem?.(key);
    }
  }

  #historyKey(lab: string): string {
    return `pqlab:${this.#site}:history:${lab}`;
  }

  #readHistory(lab: string): History | undefined {
    try {
      return historySchema.parse(JSON.parse(this.#store().getItem(this.#historyKey(lab)) ?? ""));
    } catch {
      return undefined;
    }
  }

  #keys(): string[] {
    try {
      const store = this.#store();
      return Array.from({ length: store.length ?? 0 }, (_, at) => store.key?.(at) ?? "");
    } catch {
      return [];
    }
  }

  /** A record that could not be read is set aside, not overwritten. */
  #write(key: string, value: object, wasRead: boolean): boolean {
    try {
      const store = this.#store();
      const unreadable = wasRead ? null : store.getItem(key);
      if (unreadable) store.setItem(`${key}:unreadable:${Date.now()}`, unreadable);
      store.setItem(key, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  }
}
