import { InputError } from "../../base/errors.ts";

/** The disk is full, say. That ends the run, and is no student's fault. */
export class ShelfError extends InputError {}

/** Where a run keeps its files: a folder for the command, and the browser's database for the page. */
export interface Shelf {
  read(path: string): Promise<Uint8Array | undefined>;
  /** All of it or none, even if the run is killed. */
  write(path: string, content: string | Uint8Array): Promise<void>;
  /** Removes the files of a folder, but for those named. */
  prune(folder: string, kept: ReadonlySet<string>): Promise<void>;
}

/** A record that cannot be read is worked out again. */
export async function readRecord<T>(shelf: Shelf, path: string): Promise<T | undefined> {
  try {
    return JSON.parse(new TextDecoder().decode(await shelf.read(path)));
  } catch {
    return undefined;
  }
}
