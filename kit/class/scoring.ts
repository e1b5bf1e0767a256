// From a submission's marks to the number in the gradebook.
import type { Checkoff } from "../board/checkoffs.ts";
import { designHash } from "../board/target.ts";
import { readAnswers } from "../labs/answers.ts";
import type { Lab } from "../labs/lab.ts";
import type { Adjustment } from "./adjustments.ts";
import type { Assignment, Course } from "./course-file.ts";
import type { Student } from "./gradebook.ts";
import { type Lateness, latenessOf } from "./lateness.ts";
import type { MarkRecord } from "./marking.ts";
import { type Problem, problemOf } from "./problems.ts";
import type { NamedUpload } from "./upload-names.ts";

export interface Terms {
  lab: Lab;
  course: Course;
  assignment: Assignment;
  /** Written answers count once staff have marked any student's. */
  countsProse: boolean;
}

/** What is known of one student. The work may be their partner's. */
export interface Case {
  student: Student;
  author: Student;
  record?: MarkRecord;
  uploads: readonly NamedUpload[];
  adjustment: Partial<Adjustment>;
  checkoffs: readonly Checkoff[];
}

export interface Score {
  parts: { name: string; points: number; max: number }[];
  lateness?: Lateness;
  /** In the gradebook's points. Without it the cell stays as it is. */
  grade?: number;
  /** What the check-offs say, if there are any. */
  checkoff?: string;
  problems: Problem[];
}

const sum = (numbers: readonly number[]): number => numbers.reduce((a, b) => a + b, 0);
export const prosePoints = ({ prose }: Lab): number => sum(prose.map(({ points }) => points));

function judgeCheckoffs({ lab, course }: Terms, { checkoffs }: Case, { files }: MarkRecord) {
  const hash = designHash(lab, files);
  const passed = checkoffs.filter((row) => row.passed);
  const matching = passed.filter((row) => row.design_hash.toLowerCase() === hash);
  const good = matching.find(({ source }) => course.virtual_checkoffs || /^board$/i.test(source));
  if (good) return { isEarned: true, text: `Passed, marked ${good.source.toLowerCase()}.` };
  if (matching.length) return { text: "It passed on the virtual board only." };
  if (passed.length) return { text: "The design that passed is not the one handed in." };
  return { text: checkoffs.length ? "It did not pass." : undefined };
}

export function scoreOf(terms: Terms, each: Case): Score {
  const { student, author, record, adjustment, uploads } = each;
  const { lab, course, assignment } = terms;
  const problems: Problem[] = [];
  if (record?.stopped) problems.push(problemOf("stopped", student, record.stopped));
  if (!record || record.hasCrashed) return { parts: [], grade: adjustment.override, problems };

  const slow = record.checks.find(({ problem }) => /^(Time|Memory) limit/.test(problem ?? ""));
  if (slow && !record.stopped)
    problems.push(problemOf("stopped", student, `${slow.name}: ${slow.problem}`));
  const total = (key: "points" | "max_points"): number =>
    sum(record.checks.map((check) => check[key]));
  const parts = [{ name: "Checks", points: total("points"), max: total("max_points") }];
  if (terms.countsProse) {
    const answers = readAnswers(record.files);
    parts.push({ name: "Written answers", points: adjustment.prose ?? 0, max: prosePoints(lab) });
    if (adjustment.prose === undefined && lab.prose.some(({ id }) => answers[id]?.trim()))
      problems.push(
        problemOf("unmarked", student, "They count as 0 until adjustments.csv has their mark."),
      );
  }
  const { isEarned, text: checkoff } = judgeCheckoffs(terms, each, record);
  if (assignment.checkoff)
    parts.push({
      name: "Check-off",
      points: isEarned ? assignment.checkoff : 0,
      max: assignment.checkoff,
    });
  if (checkoff && !isEarned) problems.push(problemOf("checkoff", student, checkoff));

  const lateness = latenessOf(
    { uploads, status: author.status },
    { late: course.late, due: assignment.due },
    adjustment,
  );
  if (lateness.message) problems.push(problemOf("late", student, lateness.message));
  if (/^draft/i.test(author.status)) problems.push(problemOf("draft", student, author.status));
  const share = sum(parts.map(({ points }) => points)) / sum(parts.map(({ max }) => max));
  const earned = Math.round(100 * share * lateness.kept * student.points) / 100;
  return { parts, lateness, checkoff, grade: adjustment.override ?? earned, problems };
}
