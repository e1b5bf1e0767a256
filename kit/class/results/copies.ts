// Work that may not be its author's own. It is listed for staff, and changes no grade.
import { isEqual, pick } from "es-toolkit";
import { type Lab, variantOf } from "../../lab/lab.ts";
import { showValues, type Values } from "../../variants/variants.ts";
import type { Student } from "../gradebook/gradebook.ts";
import type { Cases } from "../marks/cases.ts";
import { likenessOf } from "../marks/likeness.ts";
import type { MarkRecord } from "../marks/mark-all.ts";
import type { OtherVariant } from "../marks/other-variant.ts";
import { type Problem, problemOf } from "../problems.ts";
import { sourceHash } from "./feedback.ts";

const OWNERS_SHOWN = 5;

interface Seen {
  student: Student;
  source: string;
  /** Absent from work that passes nothing of code, such as an untouched starter. */
  likeness?: string;
  variant: Values;
  otherVariant?: OtherVariant;
}

export class Copies {
  readonly #standard: Lab;
  readonly #seen: Seen[] = [];

  constructor(standard: Lab) {
    this.#standard = standard;
  }

  add(student: Student, record: MarkRecord): void {
    const { files, checks, enrolment, otherVariant } = record;
    const lab = variantOf(this.#standard, enrolment);
    const passesCode = checks.some(({ passed }, at) => passed && !lab.checks[at]?.ask);
    this.#seen.push({
      student,
      source: sourceHash(record),
      likeness: passesCode || otherVariant ? likenessOf(this.#standard, files) : undefined,
      variant: lab.variant ?? {},
      otherVariant,
    });
  }

  problems(cases: Cases): Problem[] {
    return [...this.#alike(cases), ...this.#seen.flatMap((each) => this.#forAnother(each))];
  }

  /** Each student whose source is like that of an earlier one, with whom they do not work. */
  #alike(cases: Cases): Problem[] {
    const workTogether = (one: Student, other: Student): boolean =>
      cases.partnersOf(one).includes(other) || (one.group !== "" && one.group === other.group);
    const groups = Map.groupBy(this.#seen, ({ likeness, source }) => likeness ?? source);
    return [...groups.values()].flatMap((group) =>
      group.flatMap(({ student, source, likeness }, at) => {
        const earlier = group.slice(0, at);
        const first = earlier.find((other) => other.source === source) ?? earlier[0];
        if (!likeness || !first || workTogether(student, first.student)) return [];
        const but = first.source === source ? "" : ", but for names, comments and layout";
        const message = `The source is the same as that of ${first.student.id}${but}.`;
        return problemOf("identical", student, message);
      }),
    );
  }

  #forAnother({ student, otherVariant }: Seen): Problem[] {
    if (!otherVariant) return [];
    const { values, check } = otherVariant;
    const owners = this.#seen
      .filter(({ variant }) => isEqual(pick(variant, Object.keys(values)), values))
      .map((owner) => owner.student.id);
    const more = owners.length > OWNERS_SHOWN ? `, and ${owners.length - OWNERS_SHOWN} more` : "";
    const whose = owners.length
      ? `That is the variant of ${owners.slice(0, OWNERS_SHOWN).join(", ")}${more}.`
      : "No one who handed work in has that variant.";
    const message = `The work fails “${check}”, and passes it with ${showValues(values)}. ${whose}`;
    return [problemOf("variant", student, message)];
  }
}
