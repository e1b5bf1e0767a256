// A class's files on disk. The page has them as dropped files and in its database instead.
import {
  existsSync,
  mkdirSync,
  openAsBlob,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
} from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { InputError } from "../../base/errors.ts";
import { count } from "../../base/format.ts";
import { MAX_SHEET_MEGABYTES, type SavedFile } from "../../base/sheet.ts";
import { type Shelf, ShelfError } from "../../kit/class/shelf.ts";
import { UPLOAD_LIMITS, type Upload, uploadsInZip } from "../../kit/class/uploads/uploads.ts";
import { readBytes, reading, writeWhole } from "./files.ts";

export const readSaved = (path: string): SavedFile => ({
  name: path,
  bytes: readBytes(path, MAX_SHEET_MEGABYTES),
});

/** A folder's links are not followed: one could lead to the secret, or to a solution. */
export function uploadsInFolder(folder: string): Upload[] {
  const entries = reading(folder, () =>
    readdirSync(folder, { recursive: true, withFileTypes: true }),
  );
  if (entries.length > UPLOAD_LIMITS.entries)
    throw new InputError(
      `${folder} has more than ${count(UPLOAD_LIMITS.entries)} files, the limit`,
    );
  const paths = entries
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name));
  return paths.sort().map((path) => ({
    path: relative(folder, path).replaceAll(sep, "/"),
    size: statSync(path).size,
    read: async () => reading(path, () => readFileSync(path)),
  }));
}

export async function readUploads(path: string): Promise<Upload[]> {
  if (reading(path, () => statSync(path)).isDirectory()) return uploadsInFolder(path);
  return uploadsInZip(await openAsBlob(path), path);
}

export function folderShelf(root: string): Shelf {
  return {
    read: async (path) =>
      existsSync(join(root, path)) ? readSaved(join(root, path)).bytes : undefined,
    async write(path, content) {
      const file = join(root, path);
      try {
        mkdirSync(dirname(file), { recursive: true });
        writeWhole(file, content);
      } catch (error) {
        throw new ShelfError(`cannot write ${file}: ${(error as NodeJS.ErrnoException).code}`);
      }
    },
    async prune(folder, kept) {
      const names = existsSync(join(root, folder)) ? readdirSync(join(root, folder)) : [];
      for (const name of names.filter((each) => !kept.has(`${folder}/${each}`)))
        if (/\.(html|json|part)$/.test(name)) rmSync(join(root, folder, name));
    },
  };
}
