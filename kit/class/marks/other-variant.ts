// Whether work that fails as its author's variant was written for another. Its numbers suggest
// which, and a check that it failed is then run as that variant.
import { isEqual, pickBy } from "es-toolkit";
import { withoutAnswers } from "../../design/answers.ts";
import { isOfCost, type Lab, parseLab, withoutSynthesis } from "../../lab/lab.ts";
import type { Values } from "../../variants/variants.ts";
import { digitsOf, TELLING_NUMBER, tokensIn } from "./likeness.ts";
import type { Job, Marks } from "./marker.ts";

export interface OtherVariant {
  /** The option that it passes with, in place of its author's. */
  values: Values;
  check: string;
}

function numbersIn({ lab, files }: Job): Set<string> {
  const tokens = Object.entries(withoutAnswers(files)).flatMap(([name, text]) =>
    tokensIn(lab, name, text),
  );
  return new Set(tokens.flatMap(({ kind, text }) => (kind === "number" ? digitsOf(text) : [])));
}

/** `standard` is the lab that the job's was drawn from. */
export async function otherVariantOf(
  { id, variants, template }: Lab,
  job: Job,
  { checks }: Marks,
  mark: (job: Job) => Promise<Marks>,
): Promise<OtherVariant | undefined> {
  const { lab, files, seed } = job;
  const own = lab.variant;
  const failed = lab.checks.find((check, at) => {
    const { passed, does_not_compile, limit } = checks[at] ?? {};
    const isOfCode = !check.ask && !(lab.language === "verilog" && isOfCost(check));
    return isOfCode && !passed && !does_not_compile && !limit;
  });
  if (!own || !template || !failed) return undefined;
  const numbers = numbersIn(job);
  for (const values of variants.flatMap(({ options }) => options.slice(1))) {
    const differing = Object.values(pickBy(values, (value, name) => value !== own[name]));
    const written = differing
      .map((value = "") => digitsOf(value))
      .filter((each) => numbers.has(each));
    if (!written.length) continue;
    const other = withoutSynthesis(parseLab(id, template, { ...own, ...values }));
    const isTelling = written.some((digits) => Number(digits) >= TELLING_NUMBER);
    if (!isTelling && isEqual(other.starter, lab.starter)) continue;
    // Another variant's limit on cycles may be looser, which says nothing of whose work this is.
    const same = other.checks.flatMap((each) =>
      each.id === failed.id ? { ...each, cycles: failed.cycles } : [],
    );
    const marks = await mark({ lab: { ...other, checks: same }, files, seed });
    if (marks.checks[0]?.passed) return { values, check: failed.name };
  }
  return undefined;
}
