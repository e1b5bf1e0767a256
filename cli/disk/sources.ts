import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { InputError } from "../../base/errors.ts";
import type { Files } from "../../base/files.ts";
import { MAX_ARCHIVE_MEGABYTES } from "../../kit/work/archive.ts";
import { readTextFile } from "./files.ts";

export const MAX_FILE_MEGABYTES = 1;
const MAX_FILES = 200;

/** By their names alone. */
export function readSources(paths: readonly string[], megabytes = MAX_FILE_MEGABYTES): Files {
  const files = new Map<string, string>();
  for (const path of paths) {
    const [name, text] = [basename(path), readTextFile(path, megabytes)];
    if (files.has(name) && files.get(name) !== text) {
      throw new InputError(`two different files are named ${name}`);
    }
    files.set(name, text);
  }
  return Object.fromEntries(files);
}

/** With the files beside them that they include, load or import. Grading never looks for those. */
export function readWithNeighbours(paths: readonly string[]): Files {
  const found = new Map(paths.map((path) => [path, basename(path)]));
  for (const [path] of found) {
    const text = readTextFile(path, MAX_FILE_MEGABYTES);
    const named = /\.py$/i.test(path)
      ? [...text.matchAll(/^\s*(?:from|import)\s+(\w+)/gm)].map(([, module]) => `${module}.py`)
      : [...text.matchAll(/(?:[`#]\s*include|\$readmem[hb]\s*\()\s*"([^"\n]+)"/g)].map(
          ([, name = ""]) => name,
        );
    for (const name of named) {
      const [neighbour, isNew] = [
        join(dirname(path), name),
        ![...found.values()].includes(basename(name)),
      ];
      if (isNew && found.size < MAX_FILES && existsSync(neighbour))
        found.set(neighbour, basename(name));
    }
  }
  return readSources([...found.keys()]);
}

/** Sources, or an exported file. */
export function readHandedIn(paths: readonly string[]): Files {
  return readSources(paths, MAX_ARCHIVE_MEGABYTES);
}
