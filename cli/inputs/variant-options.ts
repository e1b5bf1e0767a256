// Which lab a command is about, and whose variant of it: the same options for every command.
import { type Command, Option } from "commander";
import { InputError } from "../../base/errors.ts";
import { excerpt } from "../../base/text.ts";
import { type Course, variantSeedOf } from "../../kit/course/course-file.ts";
import type { Lab } from "../../kit/lab/lab.ts";
import { type Enrolment, enrolmentOf } from "../../kit/variants/enrolment.ts";

export interface VariantOptions {
  course?: string;
  student?: string;
  variantSeed?: string;
  standard?: boolean;
}

export const withVariantOptions = (command: Command, student = "whose variant it is"): Command =>
  command
    .option("--course <file>", "take the lab and its terms from this course.toml")
    .option("--student <id>", student)
    .option("--variant-seed <seed>", "the class's public seed, if there is no --course")
    .addOption(
      new Option("--standard", "use the standard lab, though the course varies it").conflicts([
        "student",
        "variantSeed",
      ]),
    );

function enrolmentWithoutCourse({ student, variantSeed }: VariantOptions): Enrolment | undefined {
  if (variantSeed === undefined && student === undefined) return undefined;
  if (variantSeed === undefined || student === undefined)
    throw new InputError("a variant needs both --student and either --course or --variant-seed");
  return enrolmentOf(student, variantSeed);
}

/** `course` is what `--course` names, if that was given. It alone says whether the lab varies. */
export function enrolmentIn(
  options: VariantOptions,
  lab: Pick<Lab, "id" | "template">,
  course: Course | undefined,
): Enrolment | undefined {
  if (!course) return enrolmentWithoutCourse(options);
  const { student, variantSeed, standard } = options;
  const given = variantSeed?.normalize("NFKC").trim().toLowerCase();
  if (given !== undefined && given !== course.variant_seed) {
    const has = course.variant_seed ? `the variant seed ${course.variant_seed}` : "no variants";
    throw new InputError(
      `${options.course} has ${has}, and --variant-seed says “${excerpt(given)}”: leave that option out`,
    );
  }
  const seed = variantSeedOf(course, lab);
  if (!seed || standard) return undefined;
  if (student === undefined)
    throw new InputError(
      `${options.course} gives each student their own variant of ${lab.id}: add --student with the id that they type, or --standard for the standard lab`,
    );
  return enrolmentOf(student, seed);
}
