import { uniqBy } from "es-toolkit";
import { expect, test } from "vitest";
import { readLabFiles } from "../../cli/disk/labs.ts";
import { nodePlatform } from "../../cli/platform/platform.ts";
import {
  canvasBook,
  canvasImport,
  memoryShelf,
  saved,
  uploadsOf,
  zipOf,
} from "../../scripts/rigs/class.ts";
import { designHash } from "../board/target.ts";
import { appendCheckoffs } from "../course/checkoffs.ts";
import { parseCourse } from "../course/course-file.ts";
import { seedFor } from "../course/secret.ts";
import { WorkedLab } from "../lab/worked.ts";
import { enrolmentOf } from "../variants/enrolment.ts";
import { drawValues } from "../variants/variants.ts";
import { unpackFiles } from "../work/link.ts";
import { gradeClass } from "./grade-class.ts";
import { Marker } from "./marks/marker.ts";

const worked = new WorkedLab("montgomery", readLabFiles("montgomery"));
const { lab, solution } = worked;
const [wrong] = worked.wrongAnswers;
const RIGHT = solution["fqmul.sv"];
const SECRET = "a secret of sixteen characters";
const courseWith = (top, own = "") =>
  parseCourse("c", `title = "T"\n${top}\n[[labs]]\nid = "montgomery"\n${own}`, ["montgomery"]);
const newMarker = () => new Marker(nodePlatform);
const base = { newMarker, lab, labIds: [], secret: SECRET, jobs: 1 };
const gradesOf = ({ scores }) => scores.map(({ grade }) => grade);

test("a class is graded from source, resumed after a stop, and regraded", async () => {
  const work = { format: 1, files: lab.starter, lastScore: { score: 100, max_score: 100 } };
  const shelf = memoryShelf();
  const run = {
    ...base,
    shelf,
    gradebook: saved(canvasBook(8, { 106: "3.00", 107: "EX" })),
    course: courseWith("late = { percent_per_day = 25 }"),
    uploads: uploadsOf({
      "a_101_1_anything.txt": RIGHT,
      "b_LATE_102_2_lab.zip": zipOf(solution),
      "c_103_3_work.json": JSON.stringify({
        kind: "pqlab-work",
        format: 1,
        labs: { montgomery: { work } },
      }),
      "d_104_4_<img src=x>.sv": Object.values(worked.filesOf(wrong))[0],
      "e_105_5_=cmd().pdf": "%PDF-1.7",
      "g_107_7_a.sv": `${RIGHT}// <script>`,
      "z_999_9_a.sv": RIGHT,
    }),
  };
  const stop = new AbortController();
  const onProgress = (done) => done === 3 && stop.abort();
  await expect(gradeClass({ ...run, signal: stop.signal, onProgress })).rejects.toThrow();

  const result = await gradeClass(run);
  const partial = wrong.score / 5;
  expect([result.graded, result.reused, result.changed]).toEqual([5, 3, []]);
  expect(shelf.text("gradebook.csv")).toBe(
    canvasImport({ 101: "20.00", 103: "0.00", 104: partial.toFixed(2) }),
  );
  expect(result.problems.map(({ kind, student }) => `${kind} ${student}`)).toEqual([
    ...["withheld 102", "unmatched 999", "unreadable 105", "missing 106", "missing 108"],
    ...["kept 107", "identical 102", "identical 107"],
  ]);
  expect(result.checks.map(({ of }) => of)).toEqual(lab.checks.map(() => 5));
  expect(result.mistakes.map(({ cause }) => cause).join()).toContain(wrong.cause);
  const feedback = shelf.text("feedback/104.html");
  expect(feedback + shelf.text("report.html")).not.toMatch(/<img|<script/);
  const link = new URLSearchParams(
    /href="[^"?]*\?([^"]*)"/.exec(feedback)[1].replaceAll("&#38;", "&"),
  );
  expect(link.get("seed")).toBe(seedFor(SECRET, "montgomery", "0104"));
  expect(Object.values(unpackFiles(link.get("code")))).toEqual(
    Object.values(worked.filesOf(wrong)),
  );

  const rows = [
    "Student;Days late;Extension days;Partner;Override;Reason",
    "102;2;1;;;ill",
    "101;;;108;;",
    "105;;;;12,5;by email",
  ];
  const design_hash = designHash(lab, solution);
  const passed = { lab: "montgomery", passed: true, source: "board", design_hash };
  const checkoffs = appendCheckoffs(
    "",
    ["101", "102", "104"].map((student) => ({ ...passed, student })),
  );
  const adjusted = await gradeClass({
    ...run,
    adjustments: saved(rows.join("\n")),
    checkoffs: [saved(checkoffs)],
  });
  expect(adjusted.changed.map(({ student, before, after }) => [student, before, after])).toEqual([
    ["102", null, 15],
    ["105", null, 12.5],
    ["108", null, 20],
  ]);
  // Both files are kept, and need not be given again.
  const withBoard = await gradeClass({ ...run, course: courseWith("", "checkoff = 100") });
  expect(gradesOf(withBoard)).toEqual([20, 20, 0, partial / 2, 12.5, null, 10, 20]);
  expect(withBoard.reused).toBe(5);
});

test("each student is marked on their own variant, whatever their file claims", async () => {
  const enrolment = enrolmentOf("login101", "fall");
  const values = (id) => drawValues(lab.id, lab.variants, enrolmentOf(`login${id}`, "fall"));
  const other = [102, 103, 104, 105].find(
    (id) => `${Object.values(values(id))}` !== `${Object.values(values(101))}`,
  );
  const files = await new WorkedLab(lab.id, readLabFiles(lab.id), values(101)).solve();
  const text = JSON.stringify({
    kind: "pqlab-work",
    format: 1,
    labs: { montgomery: { work: { format: 1, files, enrolment } } },
  });
  const run = {
    ...base,
    shelf: memoryShelf(),
    gradebook: saved(canvasBook(5)),
    course: courseWith('variant_seed = "fall"'),
    uploads: uploadsOf({ "101.json": text, [`${other}.json`]: text }),
  };
  const result = await gradeClass(run);
  expect(gradesOf(result).filter((grade) => grade !== null)).toEqual([20]);
  expect(result.problems.filter(({ student }) => student === `${other}`)).toMatchObject([
    { kind: "withheld", needs: expect.stringContaining("under variant") },
    { kind: "variant" },
    { kind: "variant", message: expect.stringContaining("That is the variant of 101") },
    { kind: "identical" },
  ]);
  const adjustments = saved(`student,variant\n${other},login${other}`);
  const [own, copied] = gradesOf(await gradeClass({ ...run, adjustments })).filter(Number.isFinite);
  expect(own).toBe(20);
  expect(copied).toBeLessThan(20);
});

test("a copy is named though its names and numbers are changed, and so is one left as it was", async () => {
  const values = (id) => drawValues(lab.id, lab.variants, enrolmentOf(`login${id}`, "fall"));
  const [first, second, third] = uniqBy([101, 102, 103, 104, 105, 106], (id) => values(id).q);
  const { "fqmul.sv": own } = await new WorkedLab(
    lab.id,
    readLabFiles(lab.id),
    values(first),
  ).solve();
  const disguised = `// All my own work\n${own}`
    .replaceAll("t_again_q", "later")
    .replaceAll("\n  ", "\n\t")
    .replace(`= ${values(first).q}`, `= ${values(second).q}`)
    .replace(`${values(first).q_inverse}`, `${values(second).q_inverse}`);
  const { problems } = await gradeClass({
    ...base,
    shelf: memoryShelf(),
    gradebook: saved(canvasBook(6)),
    course: courseWith('variant_seed = "fall"'),
    uploads: uploadsOf({
      [`${first}.sv`]: own,
      [`${second}.sv`]: disguised,
      [`${third}.sv`]: own.replace("a_i * b_i", "b_i * a_i"),
    }),
  });
  const found = problems.filter(({ kind }) => kind !== "missing");
  expect(found.map(({ student, message }) => [Number(student), message])).toEqual([
    [third, expect.stringContaining(`passes it with q = ${values(first).q}`)],
    [second, `The source is the same as that of ${first}, but for names, comments and layout.`],
  ]);
});
