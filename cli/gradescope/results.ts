// Gradescope's results.json. Every text in it is marked as plain, since a student may have written it.

import { sumBy } from "es-toolkit";
import type { CheckResult } from "../../kit/grading/verdict.ts";
import { isOfCost, type Lab } from "../../kit/lab/lab.ts";

/** With these, a lab's results stay well under 100 KiB. */
const CHARACTERS = { check: 1500, output: 8000 };

export interface Results {
  score: number;
  output: string;
  output_format: "text";
  test_output_format: "text";
  test_name_format: "text";
  tests: {
    number: string;
    name: string;
    status: "passed" | "failed";
    score: number;
    max_score: number;
    output: string;
  }[];
  leaderboard: { name: string; value: number; order: "asc" }[];
}

function plain(text: string, limit: number): string {
  const cut =
    text.length > limit ? `${text.slice(0, limit)}\n[Cut after ${limit} characters.]` : text;
  return cut.replace(/[^\P{Cc}\n\t]|\p{Cs}/gu, "�");
}

const RANKED = [
  { name: "Cycles", figure: "cycles" },
  { name: "Area × time (LUT·µs)", figure: "area_time" },
] as const;

/** Only a right design is measured by the checks of cost, so no other is ranked. */
function leaderboardOf(lab: Lab, done: readonly CheckResult[]): Results["leaderboard"] {
  const costs = lab.checks.flatMap((check, at) => (isOfCost(check) ? (done[at] ?? []) : []));
  return RANKED.flatMap(({ name, figure }) => {
    const value = costs.find((result) => result[figure] !== undefined)?.[figure];
    return value === undefined ? [] : [{ name, value, order: "asc" as const }];
  });
}

/** `done` has every check, or none if the upload could not be read. Without a `total`, the lab's own points stand. */
export function resultsOf(
  lab: Lab,
  done: readonly CheckResult[],
  message: string,
  total?: number,
): Results {
  const before = (end: number): number => sumBy(lab.checks.slice(0, end), ({ points }) => points);
  const all = before(lab.checks.length);
  // Running totals are rounded, so that the parts add up to the whole.
  const hundredths = (end: number): number =>
    Math.round((100 * (total ?? all) * before(end)) / all);
  const tests = lab.checks.map(({ name }, at): Results["tests"][number] => {
    const { passed, message = "This check had no code to run.", measured } = done[at] ?? {};
    const worth = (hundredths(at + 1) - hundredths(at)) / 100;
    return {
      number: String(at + 1),
      name,
      status: passed ? "passed" : "failed",
      score: passed ? worth : 0,
      max_score: worth,
      output: plain(passed && measured ? `${message} ${measured}` : message, CHARACTERS.check),
    };
  });
  const score = Math.round(100 * sumBy(tests, (test) => test.score)) / 100;
  return {
    score,
    output: plain(message, CHARACTERS.output),
    output_format: "text",
    test_output_format: "text",
    test_name_format: "text",
    tests,
    leaderboard: leaderboardOf(lab, done),
  };
}
