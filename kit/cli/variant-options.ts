// `--student` and `--variant-seed`, for every command that takes a lab.
import type { Command } from "commander";
import { InputError } from "../input.ts";
import { looksLikeArchive, parseArchive } from "../labs/archive.ts";
import { isSameVariant } from "../labs/course.ts";
import type { Files } from "../labs/lab.ts";
import { type Enrolment, enrolmentOf, variantFlags } from "../labs/variants.ts";

export interface VariantOptions {
  student?: string;
  variantSeed?: string;
}

export const withVariantOptions = (command: Command, student = "whose variant it is"): Command =>
  command
    .option("--student <id>", student)
    .option("--variant-seed <seed>", "the class's public seed: use that student's variant");

export function enrolmentIn({ student, variantSeed }: VariantOptions): Enrolment | undefined {
  if (variantSeed === undefined && student === undefined) return undefined;
  if (variantSeed === undefined || student === undefined)
    throw new InputError("a variant needs both --student and --variant-seed");
  return enrolmentOf(student, variantSeed);
}

/** An exported file never chooses its own variant. It can explain a low mark, though. */
export function variantNotices(lab: string, uploads: Files, used?: Enrolment): string[] {
  return Object.entries(uploads).flatMap(([name, text]) => {
    const work = looksLikeArchive(text) ? parseArchive(text, name).labs[lab]?.work : undefined;
    if (!work || isSameVariant(work.enrolment, used)) return [];
    const meant = work.enrolment ? variantFlags(work.enrolment) : "the standard lab";
    return `${name} was written for ${meant}, and that is not what was used.`;
  });
}
