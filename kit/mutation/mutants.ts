// Small changes to a right answer, of the kinds that students make by mistake.
import { sortBy } from "es-toolkit";
import type { Files } from "../../base/files.ts";
import { fingerprint } from "../../base/fingerprint.ts";
import { languageOf } from "../design/tokens.ts";
import { editsOf } from "./edits.ts";

export interface Mutant {
  file: string;
  line: number;
  /** The changed line, by which a written reason names the mutant. */
  shown: string;
  /** The whole answer, with the change. */
  files: Files;
}

function mutantsIn(files: Files, file: string): Mutant[] {
  const language = languageOf(file);
  const source = files[file] ?? "";
  if (!language) return [];
  return editsOf(language, source).map(({ from, to, text, note }) => {
    const changed = source.slice(0, from) + text + source.slice(to);
    const line = source.slice(0, from).split("\n").length;
    const written = changed.split("\n")[line - 1]?.trim() ?? "";
    const shown = note ? `${written} (${note})` : written;
    return { file, line, shown, files: { ...files, [file]: changed } };
  });
}

/**
 * Every mutant of the named files, shuffled by the seed. Each has a place of its own in the order,
 * so an edit of one line leaves the others where they were.
 */
export function mutantsOf(files: Files, names: readonly string[], seed: string): Mutant[] {
  const all = names.flatMap((name) => mutantsIn(files, name));
  return sortBy(all, [({ shown }) => fingerprint(`${shown} ${seed}`)]);
}
