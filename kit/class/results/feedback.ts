// One student's page: their marks, why, and all that it takes to replay them.

import { fileNameOf } from "../../course/ids.ts";
import { digest } from "../../course/secret.ts";
import { variantFlags } from "../../variants/enrolment.ts";
import { packFiles } from "../../work/link.ts";
import type { MarkRecord } from "../marks/mark-all.ts";
import type { Breakdown, Case, Terms } from "../marks/scoring.ts";
import type { Problem } from "../problems.ts";
import { type Html, html, page, table } from "./html.ts";

/** Where `npm start` serves. */
const LOCAL_SITE = "http://localhost:4203/";

export const sourceHash = ({ files }: Pick<MarkRecord, "files">): string =>
  digest(
    Object.values(files)
      .map((text) => text.trim())
      .sort(),
  );

/** Opens the workbench on this code and seed. */
function replayLink(
  { course, lab }: Pick<Terms, "course" | "lab">,
  { files, seed, enrolment }: Pick<MarkRecord, "files" | "seed" | "enrolment">,
): { page: string; query: URLSearchParams } {
  const whose = enrolment && { student: enrolment.student, "variant-seed": enrolment.seed };
  const query = new URLSearchParams({ seed, ...whose, code: packFiles(files) });
  const site = (course.site ?? LOCAL_SITE).replace(/#.*/, "");
  return { page: `${site}#/labs/${lab.id}`, query };
}

function marks(terms: Terms, { student }: Case, record: MarkRecord): Html {
  const link = replayLink(terms, record);
  const rows = record.checks.map(({ name, passed, points, max_points, message, measured }, at) => [
    `${passed ? "✓" : "✕"} ${name}`,
    `${points}/${max_points}`,
    passed
      ? measured
      : html`<pre>${message}</pre><a href="${`${link.page}?check=${at}&${link.query}`}">Open this in the workbench</a>`,
  ]);
  const flags = record.enrolment ? ` ${variantFlags(record.enrolment)}` : "";
  const facts = [
    ["Source hash", sourceHash(record)],
    ["Files", Object.keys(record.files).join(", ")],
    ["Versions", `pqlab ${record.pqlab}, lab ${record.labVersion}`],
    ["Seed", record.seed],
    ...(record.enrolment ? [["Variant", `of ${record.enrolment.student}`]] : []),
  ];
  return html`<h2>Checks</h2>${table(["Check", "Points", "What happened"], rows)}
${record.output && html`<h2>What the code printed</h2><pre>${record.output}</pre>`}
<h2>To replay it</h2>${table(["Fact", "Value"], facts)}
<p><a href="${`${link.page}?${link.query}`}">Open this code with this seed</a>, or run:</p>
<pre>pqlab grade ${terms.lab.id} submissions/${fileNameOf(student.id)}.json --seed ${record.seed}${flags}</pre>
<p>Staff add <code>--course course.toml</code> for a lab of their own, whose private checks the site lacks.</p>`;
}

export function feedbackPage(
  terms: Terms,
  each: Case,
  score: Breakdown,
  decision: { grade?: number; problems: readonly Problem[] },
): string {
  const { student, author, record, adjustment } = each;
  const notes = new Set<string>();
  if (author !== student)
    notes.add(`The work is your partner’s upload: ${author.name || author.id}.`);
  for (const { message } of decision.problems) notes.add(message);
  for (const note of score.notes) notes.add(note);
  // An override's reasons are in its own problem.
  if (adjustment.override === undefined)
    for (const reason of adjustment.reasons ?? []) notes.add(`Staff noted: ${reason}`);
  const grade =
    decision.grade === undefined
      ? "There is no grade yet"
      : `${decision.grade} of ${student.points}`;
  return page(
    `${terms.lab.title}: ${student.name || student.id}`,
    html`<p><strong>${grade}.</strong> ${score.parts.map(({ name, points, max }) => `${name}: ${points} of ${max}. `)}</p>
<ul>${[...notes].map((note) => html`<li>${note}</li>`)}</ul>
${record && marks(terms, each, record)}`,
  );
}
