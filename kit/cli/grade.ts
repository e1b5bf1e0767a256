import { basename } from "node:path";
import { Python } from "../../wasm/python/python.ts";
import { InputError } from "../input.ts";
import { readLab } from "../labs/folders.ts";
import { Grader } from "../labs/grader.ts";
import type { Files } from "../labs/lab.ts";
import type { Verdict } from "../labs/verdict.ts";
import { type Context, type Outcome, readTextFile } from "./context.ts";

const MAX_FILE_MEGABYTES = 1;

function readSources(paths: readonly string[]): Files {
  const files = new Map<string, string>();
  for (const path of paths) {
    const [name, text] = [basename(path), readTextFile(path, MAX_FILE_MEGABYTES)];
    if (files.has(name) && files.get(name) !== text) {
      throw new InputError(`two different files are named ${name}`);
    }
    files.set(name, text);
  }
  return Object.fromEntries(files);
}

function summarise({ lab, seed, score, max_score, checks, output }: Verdict): string {
  const lines = checks.map(({ name, passed, points, max_points, message }) => {
    const title = `${passed ? "✓" : "✕"} ${name} (${points}/${max_points})`;
    return passed ? title : `${title}\n${message.replace(/^/gm, "    ")}`;
  });
  const printed = output ? [`Printed:\n${output.trimEnd()}\n`] : [];
  return [...printed, ...lines, `${lab}: ${score} of ${max_score} (seed ${seed})`].join("\n");
}

export async function gradeCommand(
  { platform }: Context,
  id: string,
  paths: readonly string[],
  seed?: string,
): Promise<Outcome> {
  const [lab, files] = [readLab(id.toLowerCase()), readSources(paths)];
  const python = new Python(platform);
  const grader = new Grader(platform, python);
  try {
    const verdict = await grader.grade(lab, files, { seed });
    return { ok: verdict.score === verdict.max_score, json: verdict, text: summarise(verdict) };
  } finally {
    grader.release();
    python.stop();
  }
}
