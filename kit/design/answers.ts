// A student's numbers and prose. They are one more file of the work, so that they travel with it.

import { chunk } from "es-toolkit";
import { InputError } from "../../base/errors.ts";
import type { Files } from "../../base/files.ts";
import { excerpt } from "../../base/text.ts";

export type Answers = Record<string, string>;

const ANSWERS_FILE = "answers.md";
const TITLE = /^\s*#[ \t]*answers[ \t]*(\n\s*(##|$)|$)/i;
const HEADING = /^[ \t]*##[ \t]*(\w+)[ \t]*$\n?/m;

/** By its content, since it may be handed in under any name. */
const answersFileIn = (files: Files): string | undefined =>
  Object.keys(files).find((name) => isAnswers(name, files[name] ?? ""));

const isAnswers = (name: string, text: string): boolean =>
  name.toLowerCase() === ANSWERS_FILE || (!/\.py$/i.test(name) && TITLE.test(text));

export const withoutAnswers = (files: Files): Files =>
  Object.fromEntries(Object.entries(files).filter(([name, text]) => !isAnswers(name, text)));

/** What goes into a design: neither answers nor Python. */
export const hardwareIn = (files: Files): Files =>
  Object.fromEntries(
    Object.entries(withoutAnswers(files)).filter(([name]) => !/\.py$/i.test(name)),
  );

export function readAnswers(files: Files): Answers {
  const text = files[answersFileIn(files) ?? ""] ?? "";
  // After the title, each heading's id is followed by its answer.
  const [, ...parts] = text.split(HEADING);
  const unescaped = (answer: string): string => answer.replace(/\n$/, "").replace(/^\\/gm, "");
  return Object.fromEntries(
    chunk(parts, 2).map(([id = "", answer = ""]) => [id.toLowerCase(), unescaped(answer)]),
  );
}

/** The file to write, and its text. A backslash keeps a line of an answer from being a heading. */
export function answersFile(files: Files, changes: Answers): [name: string, text: string] {
  const sections = Object.entries({ ...readAnswers(files), ...changes }).map(
    ([id, text]) => `## ${id}\n${text.replace(/^(?=\\|[ \t]*##)/gm, "\\")}\n`,
  );
  return [answersFileIn(files) ?? ANSWERS_FILE, `# Answers\n${sections.join("")}`];
}

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const WAYS = "Write it as 1250, 0.04, 4e-2, 1/25 or 2^-5";

/** A comma may group thousands or be the decimal point. 1,250 could be either, so it is refused. */
function plainNumber(text: string): number {
  if (/^[+-]?[1-9]\d{0,2},\d{3}$/.test(text))
    throw new InputError(`Write ${text} with a decimal point, or with no comma`);
  const isGrouped = /^[+-]?\d{1,3}(,\d{3})+(\.\d+)?$/.test(text) && !/^[+-]?0/.test(text);
  const digits = isGrouped ? text.replaceAll(",", "") : text.replace(",", ".");
  return DECIMAL.test(digits) ? Number(digits) : Number.NaN;
}

function product(text: string): number {
  return text.split(/[*×·]/).reduce((total, factor) => {
    const [base = "", exponent = "1", ...more] = factor.split("^");
    const power = plainNumber(base) ** plainNumber(exponent.replace(/^\((.*)\)$/, "$1"));
    return more.length ? Number.NaN : total * power;
  }, 1);
}

/** A number as people write it, with or without its unit. */
export function parseNumber(answer: string, unit = ""): number {
  const tidy = (text: string): string =>
    text.normalize("NFKC").replace(/[\s_]/g, "").replaceAll("−", "-").replaceAll("**", "^");
  if (/[⁰¹²³⁴-⁹]/.test(answer)) throw new InputError(`Write a power with ^. ${WAYS}`);
  const whole = tidy(answer);
  const suffix = tidy(unit);
  const text = suffix && whole.endsWith(suffix) ? whole.slice(0, -suffix.length) : whole;
  const [above = "", below = "1", ...more] = text.replace(/%$/, "").split("/");
  // Readers differ on what a/b·c means.
  const isClear = !more.length && !/[*×·]/.test(below);
  const value = product(above) / product(below) / (text.endsWith("%") ? 100 : 1);
  if (isClear && Number.isFinite(value)) return value;
  const units = unit ? `, in ${unit}` : "";
  throw new InputError(`“${excerpt(answer.trim())}” is not a number. ${WAYS}${units}`);
}
