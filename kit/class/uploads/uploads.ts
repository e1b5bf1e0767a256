// The files of a download, each read only when it is needed.
import { BlobReader, configure, type FileEntry, ZipReader } from "@zip.js/zip.js";
import { InputError } from "../../../base/errors.ts";
import { count } from "../../../base/format.ts";
import { excerpt } from "../../../base/text.ts";

configure({ useWebWorkers: false });

export const UPLOAD_LIMITS = {
  /** In the whole download. */
  entries: 50_000,
  fileMegabytes: 20,
  /** Of one student, unpacked. */
  studentMegabytes: 50,
  studentFiles: 500,
  /** In one of a student's zips, with its folders and the litter that is passed over, such as .git. */
  zipEntries: 5000,
  nestedZips: 2,
} as const;

export interface Upload {
  /** With forward slashes. It is never used to write a file. */
  path: string;
  size: number;
  read(): Promise<Uint8Array<ArrayBuffer>>;
}

/** What systems and tools leave in folders. */
export const isLitter = (path: string): boolean =>
  /(^|\/)(__MACOSX|__pycache__|node_modules|\.(?!\.?\/)[^/]*|Thumbs\.db|desktop\.ini)(\/|$)/i.test(
    path,
  );

export const climbsOut = (path: string): boolean => /^(\/|[a-z]:\/)|(^|\/)\.\.(\/|$)/i.test(path);

/** By its signature: “PK”, and then that of a first entry or of an empty archive. */
export const isZip = (bytes: Uint8Array): boolean =>
  ["80,75,3,4", "80,75,5,6"].includes(bytes.subarray(0, 4).join());

export const uploadOf = (path: string, blob: Blob): Upload => ({
  path,
  size: blob.size,
  read: async () => new Uint8Array(await blob.arrayBuffer()),
});

/** It stops at the size that the entry claims, so a false claim costs nothing. */
async function inflate(entry: FileEntry, path: string): Promise<Uint8Array<ArrayBuffer>> {
  if (entry.encrypted) throw new InputError(`${excerpt(path, 80)} needs a password`);
  const bytes = new Uint8Array(entry.uncompressedSize);
  let filled = 0;
  const write = (chunk: Uint8Array): void => {
    bytes.set(chunk, filled);
    filled += chunk.length;
  };
  try {
    await entry.getData(new WritableStream({ write }), { checkSignature: true });
  } catch {
    throw new InputError(`${excerpt(path, 80)} is damaged, or larger than its zip file says`);
  }
  return bytes;
}

export async function uploadsInZip(
  blob: Blob,
  name: string,
  maxEntries: number = UPLOAD_LIMITS.entries,
): Promise<Upload[]> {
  const uploads: Upload[] = [];
  let seen = 0;
  try {
    const reader = new ZipReader(new BlobReader(blob), { filenameValidation: "tolerant" });
    for await (const entry of reader.getEntriesGenerator()) {
      if (++seen > maxEntries)
        throw new InputError(`${name} has more than ${count(maxEntries)} files, the limit`);
      const path = entry.filename.replaceAll("\\", "/").replace(/^(\.\/)+/, "");
      if (!entry.directory)
        uploads.push({ path, size: entry.uncompressedSize, read: () => inflate(entry, path) });
    }
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`${name} is not a zip file, or is cut short`);
  }
  return uploads;
}
