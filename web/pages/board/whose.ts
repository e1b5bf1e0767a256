import type { Target } from "../../../kit/board/target.ts";

export const whoseVariant = ({ enrolment }: Target): string =>
  enrolment ? `the variant of ${enrolment.student}` : "the standard design";
