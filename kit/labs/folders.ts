// Labs on disk. The page gets them as assets instead.
import { existsSync, globSync, readFileSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { z } from "zod";
import { decodeText, InputError } from "../input.ts";
import { readToml } from "../toml.ts";
import { borrowsSchema, type Files, type Lab, parseLab } from "./lab.ts";

const LABS = fileURLToPath(new URL("../../labs", import.meta.url));

export function labIds(): string[] {
  return globSync("*/lab.toml", { cwd: LABS }).map(dirname).sort();
}

export function readLabFiles(id: string): Files {
  if (!labIds().includes(id)) {
    throw new InputError(`there is no lab “${id}”: the labs are ${labIds().join(", ")}`);
  }
  return readLabFolder(join(LABS, id));
}

const read = (path: string): string => decodeText(readFileSync(path), path);

/** A solution cannot be borrowed, since students get all that is supplied. */
function borrowedBy(name: string, settings: string): Files {
  const { borrows } = readToml(name, settings, z.object({ borrows: borrowsSchema }));
  const entries = borrows.map((path) => {
    const file = join(LABS, "..", path);
    if (!/^(rtl\/\w+|labs\/[\w-]+\/supplied)\/\w+\.\w+$/.test(path) || !existsSync(file))
      throw new InputError(`${path} cannot be borrowed: it is no file of rtl/ or of a supplied/`);
    return [`supplied/${basename(path)}`, read(file)];
  });
  return Object.fromEntries(entries);
}

export function readLabFolder(folder: string): Files {
  const paths = globSync("**/*.{toml,md,py,sv,v,svh,vh,hex,mem,cpp,h}", { cwd: folder }).sort();
  const files = Object.fromEntries(
    paths.map((path) => [path.replaceAll(sep, "/"), read(join(folder, path))]),
  );
  return {
    ...borrowedBy(`${basename(resolve(folder))}/lab.toml`, files["lab.toml"] ?? ""),
    ...files,
  };
}

export function readLab(id: string): Lab {
  return parseLab(id, readLabFiles(id));
}

export const labsInOrder = (): Lab[] =>
  labIds()
    .map(readLab)
    .sort((a, b) => a.order - b.order);
