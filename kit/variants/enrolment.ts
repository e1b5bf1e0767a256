// Whose variant of a lab it is.
import { z } from "zod";
import { InputError } from "../../base/errors.ts";
import { excerpt } from "../../base/text.ts";

/** Whose variant it is. The seed is public, and is not the one that grading draws inputs from. */
export interface Enrolment {
  student: string;
  seed: string;
}

/** So that both can stand in a link, a command and a README as they are. */
const PLAIN = /^[\p{L}\p{M}\p{N}@._+-]{1,100}$/u;

export const enrolmentSchema = z.object({
  student: z.string().regex(PLAIN),
  seed: z.string().regex(PLAIN, "use up to 100 letters, digits and @ . _ + -"),
});

export const variantFlags = ({ student, seed }: Enrolment): string =>
  `--student=${student} --variant-seed=${seed}`;

/** An id means the same student however it is typed, and after a spreadsheet drops its zeros. */
export function enrolmentOf(student: string, seed: string): Enrolment {
  const tidy = (text: string): string => text.normalize("NFKC").trim().toLowerCase();
  const id = tidy(student);
  const enrolment = { student: id.replace(/^0+(?=\d+$)/, ""), seed: tidy(seed) };
  if (!enrolment.student) throw new InputError("a variant needs the student’s id");
  if (!enrolment.seed) throw new InputError("a variant needs the class’s variant seed");
  const odd = Object.values(enrolment).find((each) => !PLAIN.test(each));
  if (odd)
    throw new InputError(
      `“${excerpt(odd)}” cannot be an id or a seed: use up to 100 letters, digits and @ . _ + -`,
    );
  return enrolment;
}

export const isSameVariant = (one?: Enrolment, other?: Enrolment): boolean =>
  one?.student === other?.student && one?.seed === other?.seed;
