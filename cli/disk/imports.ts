import { dirname, join } from "node:path/posix";

const IMPORT = /(?:^(?:import(?! type )|export(?= [*{]))[^;]*? from |\bimport\()"(\.[^"]+\.ts)"/gm;

/** These modules and all of ours that they can run, by their paths in pqlab, in order. */
export function withImports(entries: readonly string[], read: (path: string) => string): string[] {
  const paths = new Set(entries);
  // A set's loop also visits what is added on the way.
  for (const path of paths) {
    for (const [, imported = ""] of read(path).matchAll(IMPORT))
      paths.add(join(dirname(path), imported));
  }
  return [...paths].sort();
}
