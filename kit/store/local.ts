// One site's keys in localStorage.
import type { z } from "zod";

export type KeyValueStore = Pick<Storage, "length" | "key" | "getItem" | "setItem" | "removeItem">;

export interface Item {
  /** Its key, less the site's prefix. */
  name: string;
  text: string;
}

export function parsed<T>(schema: z.ZodType<T>, text: string): T | undefined {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

export class LocalItems {
  readonly #storage: () => KeyValueStore;
  readonly #prefix: string;

  /** `site` keeps apart the sites on one host. `storage` may throw: browsers can forbid it. */
  constructor(storage: () => KeyValueStore, site: string) {
    this.#storage = storage;
    this.#prefix = `pqlab:${site}:`;
  }

  /** Of a whole key, if it is this site's. */
  nameOf(key: string | null): string | undefined {
    return key?.startsWith(this.#prefix) ? key.slice(this.#prefix.length) : undefined;
  }

  read(names: RegExp): Item[] {
    try {
      const storage = this.#storage();
      return Array.from({ length: storage.length }, (_, at) => this.nameOf(storage.key(at)) ?? "")
        .filter((name) => names.test(name))
        .map((name) => ({ name, text: storage.getItem(this.#prefix + name) ?? "" }));
    } catch {
      return [];
    }
  }

  /** With no text, removes it. Returns whether that was done. */
  write(name: string, text?: string): boolean {
    try {
      if (text === undefined) this.#storage().removeItem(this.#prefix + name);
      else this.#storage().setItem(this.#prefix + name, text);
      return true;
    } catch {
      return false;
    }
  }

  /** Removes an item that was read, unless another tab has written it since. */
  free({ name, text }: Item): void {
    if (this.#storage().getItem(this.#prefix + name) === text) this.write(name);
  }
}
