// Replacing a lab's code never empties its written answers.

import type { Files } from "../../base/files.ts";
import { answersFile, readAnswers, withoutAnswers } from "../design/answers.ts";

function answersIn(files: Files): Files {
  const code = withoutAnswers(files);
  return Object.fromEntries(Object.entries(files).filter(([name]) => !Object.hasOwn(code, name)));
}

/** The code of `code`, with the answers of `first`, and those of `second` where it has none. */
export function withAnswers(code: Files, first: Files, second: Files): Files {
  const answers = answersIn(first);
  if (!Object.keys(answers).length) return { ...withoutAnswers(code), ...answersIn(second) };
  const given = readAnswers(first);
  const missing = Object.entries(readAnswers(second)).filter(
    ([id, text]) => text.trim() && !given[id]?.trim(),
  );
  if (missing.length) {
    const [name, text] = answersFile(first, Object.fromEntries(missing));
    answers[name] = text;
  }
  return { ...withoutAnswers(code), ...answers };
}
