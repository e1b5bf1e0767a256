// TOML that people write, with each mistake named by its line.
import { parse, TomlError } from "smol-toml";
import type { z } from "zod";
import { InputError } from "./errors.ts";

type Path = readonly PropertyKey[];

const HEADER = /^\s*(\[\[?)\s*([\w."' -]+?)\s*\]\]?\s*(#.*)?$/;
const KEY = /^\s*([\w."' -]+?)\s*=/;
const keysOf = (dotted: string): string[] =>
  dotted.split(".").map((key) => key.trim().replace(/^["']|["']$/g, ""));

/** The path of each table and key, with its line. The parser keeps no places. */
function placesIn(text: string): { path: Path; line: number }[] {
  // For each array of tables, the index of its latest.
  const counts = new Map<string, number>();
  let table: Path = [];
  let isInString = false;
  return text.split("\n").flatMap((line, at) => {
    const wasInString = isInString;
    const tripleQuotes = line.split(/"""|'''/).length - 1;
    if (tripleQuotes % 2) isInString = !isInString;
    if (wasInString) return [];
    const [, brackets, header] = HEADER.exec(line) ?? [];
    if (header) {
      const keys = keysOf(header);
      if (brackets === "[[") counts.set(`${keys}`, (counts.get(`${keys}`) ?? -1) + 1);
      table = keys.flatMap((key, depth) => {
        const index = counts.get(`${keys.slice(0, depth + 1)}`);
        return index === undefined ? [key] : [key, index];
      });
      return [{ path: table, line: at + 1 }];
    }
    const key = KEY.exec(line)?.[1];
    return key ? [{ path: [...table, ...keysOf(key)], line: at + 1 }] : [];
  });
}

/** The line that sets `path`, or else the nearest table around it. */
export function lineOf(text: string, path: Path): number {
  const around = placesIn(text).filter((place) => place.path.every((key, at) => key === path[at]));
  return around.toSorted((a, b) => b.path.length - a.path.length)[0]?.line ?? 1;
}

export const mistakeAt = (name: string, text: string, path: Path, message: string): InputError =>
  new InputError(`${name}:${lineOf(text, path)}: ${message}`);

/** zod's complaint, in the words of a settings file. */
function describeIssue(issue: z.core.$ZodIssue): { path: Path; message: string } {
  const { path } = issue;
  const [stray] = issue.code === "unrecognized_keys" ? issue.keys : [];
  if (stray) return { path: [...path, stray], message: `there is no setting ${stray}` };
  const key = path.findLast((each) => typeof each === "string");
  if (/received undefined$/.test(issue.message)) return { path, message: `${key} is missing` };
  const reason = issue.message.replace("Invalid input: ", "");
  return { path, message: key ? `${key}: ${reason}` : reason };
}

export function readToml<Schema extends z.ZodType>(
  name: string,
  text: string,
  schema: Schema,
): z.infer<Schema> {
  let data: unknown;
  try {
    data = parse(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const reason = error.message.split("\n")[0]?.replace("Invalid TOML document: ", "");
    throw new InputError(`${name}:${error.line}: ${reason}`);
  }
  const result = schema.safeParse(data);
  if (result.success) return result.data;
  const lines = result.error.issues.map((issue) => {
    const { path, message } = describeIssue(issue);
    return mistakeAt(name, text, path, message).message;
  });
  throw new InputError(lines.join("\n"));
}
