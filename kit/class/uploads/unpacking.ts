// One student's uploads as texts, with their zips opened, within the limits.

import { InputError } from "../../../base/errors.ts";
import { decodeText, excerpt } from "../../../base/text.ts";
import { climbsOut, isLitter, isZip, UPLOAD_LIMITS, type Upload, uploadsInZip } from "./uploads.ts";

export interface Text {
  /** With its folders, and the zips that it was in. */
  path: string;
  name: string;
  text: string;
}

const OFFICE_FILE = /\.(docx|xlsx|pptx|od[tsp]|pages|pdf|png|jpe?g|gif|mp4|mov|bit|vcd)$/i;

export const shown = (name: string): string => `“${excerpt(name, 100)}”`;

/** `unread` are the paths of files that are not text. What is past a limit is an InputError. */
export async function unpack(all: readonly Upload[]): Promise<{ texts: Text[]; unread: string[] }> {
  const { fileMegabytes, studentMegabytes, studentFiles, zipEntries, nestedZips } = UPLOAD_LIMITS;
  const texts: Text[] = [];
  const unread: string[] = [];
  let bytesLeft = studentMegabytes * 2 ** 20;
  let filesLeft: number = studentFiles;

  async function take({ path, size, read }: Upload, zips: string[]): Promise<void> {
    if (climbsOut(path)) throw new InputError(`${shown(path)} climbs out of its folder`);
    if (isLitter(path)) return;
    // A large report or picture is not read, so it counts against no limit.
    if (OFFICE_FILE.test(path) && size > 2 ** 20) {
      unread.push(path);
      return;
    }
    if (size > fileMegabytes * 2 ** 20)
      throw new InputError(`${shown(path)} unpacks to over ${fileMegabytes} MB, the limit`);
    bytesLeft -= size;
    if (bytesLeft < 0 || --filesLeft < 0)
      throw new InputError(
        `it unpacks to over ${studentMegabytes} MB or ${studentFiles} files, the limit`,
      );
    const bytes = await read();
    if (isZip(bytes) && !OFFICE_FILE.test(path)) {
      if (zips.length === nestedZips)
        throw new InputError(`it has zips in zips more than ${nestedZips} deep`);
      for (const inner of await uploadsInZip(new Blob([bytes]), shown(path), zipEntries))
        await take(inner, [...zips, path]);
      return;
    }
    try {
      const text = decodeText(bytes, path);
      texts.push({ path: [...zips, path].join("/"), name: path.replace(/.*\//s, ""), text });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      unread.push(path);
    }
  }

  for (const upload of all) await take(upload, []);
  return { texts, unread };
}
