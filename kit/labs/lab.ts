import { parse, TomlError } from "smol-toml";
import { z } from "zod";
import { InputError } from "../input.ts";

const labFile = z.strictObject({
  format: z.literal(1),
  title: z.string(),
  summary: z.string(),
  order: z.number(),
  language: z.literal("python"),
  minutes: z.int().positive(),
  hints: z.array(z.string()).default([]),
  checks: z
    .array(z.strictObject({ id: z.string(), name: z.string(), points: z.int().positive() }))
    .min(1),
});

export type Files = Record<string, string>;

/** All that a student's browser needs of a lab. It holds no solution. */
export interface Lab extends z.infer<typeof labFile> {
  id: string;
  handout: string;
  starter: Files;
  checksSource: string;
}

export type LabSummary = Pick<Lab, "id" | "title" | "summary" | "minutes">;

export function filesUnder(files: Files, folder: string): Files {
  return Object.fromEntries(
    Object.entries(files)
      .filter(([path]) => path.startsWith(`${folder}/`))
      .map(([path, text]) => [path.slice(folder.length + 1), text]),
  );
}

/** `files` are those of labs/ID/, by their paths inside it. */
export function parseLab(id: string, files: Files): Lab {
  const read = (path: string): string => {
    if (files[path] === undefined) throw new InputError(`the lab ${id} has no ${path}`);
    return files[path];
  };
  try {
    return {
      ...labFile.parse(parse(read("lab.toml"))),
      id,
      handout: read("handout.md"),
      starter: filesUnder(files, "starter"),
      checksSource: read("checks.py"),
    };
  } catch (error) {
    if (error instanceof TomlError) throw new InputError(`${id}/lab.toml: ${error.message}`);
    if (error instanceof z.ZodError)
      throw new InputError(`${id}/lab.toml: ${z.prettifyError(error)}`);
    throw error;
  }
}
