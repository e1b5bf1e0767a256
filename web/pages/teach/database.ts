// A class's data in this browser: a shelf for each lab, and a few records beside them.
import type { IDBPDatabase } from "idb";
import type { SavedFile } from "../../../base/sheet.ts";
import type { ClassFiles } from "../../../kit/class/dropped.ts";
import type { ColumnChoice } from "../../../kit/class/gradebook/column.ts";
import type { ClassResult } from "../../../kit/class/results/summary.ts";
import { type Shelf, ShelfError } from "../../../kit/class/shelf.ts";
import { SiteDatabase } from "../../site/database.ts";

/** What a run is given. */
export interface Inputs extends Omit<ClassFiles, "course">, ColumnChoice {
  lab?: string;
  withArea?: boolean;
}

/** Format 1 kept a course file here, apart from Assign's course, and a single list of check-offs. */
interface StoredInputs extends Omit<Inputs, "checkoffs"> {
  course?: SavedFile;
  checkoffs?: SavedFile | SavedFile[];
}

/** A digest of each input, by what the page calls it. */
export type Basis = Record<string, string | undefined>;

export interface Finished extends ColumnChoice, Pick<Inputs, "withArea"> {
  result: ClassResult;
  at: Date;
  /** What it was worked out from. Without this, it is not known to be current. */
  basis?: Basis;
  /** The digest of its gradebook.csv. */
  exported?: string;
  /** The secret and the course file that it ran with, by name. */
  terms: Record<string, Uint8Array>;
}

interface Records {
  inputs: StoredInputs;
  [lab: `finished/${string}`]: Finished;
}

const classDatabase = new SiteDatabase("class", ["files", "records"]);

async function inDatabase<T>(work: (database: IDBPDatabase) => Promise<T>): Promise<T> {
  try {
    return await classDatabase.use(work);
  } catch (error) {
    throw new ShelfError(
      `This browser’s storage is full or forbidden (${(error as Error).name}). Make room, or use pqlab class grade`,
    );
  }
}

const under = (folder: string): IDBKeyRange => IDBKeyRange.bound(`${folder}/`, `${folder}/\uffff`);

export const recall = <Key extends keyof Records>(key: Key): Promise<Records[Key] | undefined> =>
  inDatabase((database) => database.get("records", key));

export const keep = <Key extends keyof Records>(key: Key, value: Records[Key]): Promise<unknown> =>
  inDatabase((database) => database.put("records", value, key));

export const forgetAll = (): Promise<unknown> =>
  inDatabase((database) => Promise.all([database.clear("files"), database.clear("records")]));

export function shelfOf(lab: string): Shelf & { all(): Promise<Record<string, Uint8Array>> } {
  const pathOf = (key: IDBValidKey): string => String(key).slice(`${lab}/`.length);
  return {
    read: (path) => inDatabase((database) => database.get("files", `${lab}/${path}`)),
    async write(path, content) {
      const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
      await inDatabase((database) => database.put("files", bytes, `${lab}/${path}`));
    },
    prune: (folder, kept) =>
      inDatabase(async (database) => {
        for (const key of await database.getAllKeys("files", under(`${lab}/${folder}`)))
          if (!kept.has(pathOf(key))) await database.delete("files", key);
      }),
    all: () =>
      inDatabase(async (database) => {
        const { store } = database.transaction("files");
        const [keys, files] = await Promise.all([
          store.getAllKeys(under(lab)),
          store.getAll(under(lab)),
        ]);
        return Object.fromEntries(keys.map((key, at) => [pathOf(key), files[at]]));
      }),
  };
}
