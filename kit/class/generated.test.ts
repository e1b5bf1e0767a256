// Classes are drawn with a true grade for each student, and then handed over as untidily as real
// ones are. Whatever is exported must be true. With nothing left unsaid, all must be exported.
import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { InputError } from "../../base/errors.ts";
import { readLab } from "../../cli/disk/labs.ts";
import {
  designOf,
  memoryShelf,
  saved,
  standInMarker,
  uploadsOf,
  zipOf,
} from "../../scripts/rigs/class.ts";
import { designHash } from "../board/target.ts";
import { appendCheckoffs, variantLabel } from "../course/checkoffs.ts";
import { parseCourse } from "../course/course-file.ts";
import { variantOf } from "../lab/lab.ts";
import { enrolmentOf } from "../variants/enrolment.ts";
import { gradeClass } from "./grade-class.ts";

const lab = readLab("butterfly");
const PROSE = lab.prose[0].points;
const POINTS = 20;
const CHECKOFF = 25;
const SEED = "fall";
const mostly = (usual, ...others) =>
  fc.oneof(
    { weight: 2, arbitrary: fc.constant(usual) },
    { weight: 1, arbitrary: fc.constantFrom(...others) },
  );

const students = fc.record({
  score: fc.constantFrom(100, 100, 70, 40, 0),
  daysLate: mostly(0, 1, 3),
  prose: fc.integer({ min: 0, max: PROSE }),
  isCheckedOff: fc.boolean(),
  handsIn: mostly(
    "export",
    "source",
    "old folder",
    "old name",
    "old export",
    "old attempt",
    "other lab",
    "standard",
    "nothing",
  ),
  isProseMarked: mostly(true, false),
  isLatenessGiven: fc.boolean(),
  checkoffSlip: mostly("none", "lab", "Y", "id", "variant"),
  ta: fc.constantFrom(0, 1),
});

const classes = fc.record({
  lms: fc.constantFrom("canvas", "moodle", "blackboard", "brightspace", "folder"),
  hasVariants: fc.boolean(),
  hasPenalty: fc.boolean(),
  hasDue: mostly(true, false),
  hasCheckoff: fc.boolean(),
  hasProse: fc.boolean(),
  isReversed: fc.boolean(),
  hasTotals: fc.boolean(),
  cutOff: mostly(0, 0, 0, 12),
  column: mostly("Lab 4: butterfly", "butterfly", "Butterfly proposal"),
  students: fc.array(students, { minLength: 1, maxLength: 6 }),
});

const numberOf = (at) => 4100 + at;
const loginOf = (at) => `user${at}`;

function truthOf({ hasPenalty, hasCheckoff, hasProse }, { score, prose, isCheckedOff, daysLate }) {
  const earned = score + (hasProse ? prose : 0) + (hasCheckoff && isCheckedOff ? CHECKOFF : 0);
  const most = 100 + (hasProse ? PROSE : 0) + (hasCheckoff ? CHECKOFF : 0);
  return ((POINTS * earned) / most) * (hasPenalty ? 1 - daysLate / 10 : 1);
}

/** A student's files, and the design that they meant. Work on the standard lab is theirs too. */
function workOf({ hasVariants, lms }, { handsIn, score }, at) {
  const own = hasVariants ? enrolmentOf(loginOf(at), SEED) : undefined;
  const isOwnStandard = variantOf(lab, own).version === lab.version;
  const enrolment = handsIn === "standard" && !isOwnStandard ? undefined : own;
  const meant = `${designOf(lab.top, score, enrolment?.student)}// ${at}\n`;
  const old = designOf(lab.top, 15, enrolment?.student);
  const exported = (text) => {
    const labs = { [lab.id]: { work: { format: 1, files: { "b.sv": text }, enrolment } } };
    return JSON.stringify({ kind: "pqlab-work", format: 1, labs });
  };
  const files = {
    export: { "work.json": exported(meant) },
    standard: { "work.json": exported(meant) },
    source: { "b.sv": meant },
    "old folder": { "all.zip": zipOf({ "b.sv": meant, "old/b.sv": old }) },
    "old name": { "b.sv": meant, "b_old.sv": old },
    "old export": { "b.sv": meant, "work.json": exported(old) },
    "old attempt": { "b.sv": meant },
    "other lab": { "f.sv": designOf("fqmul", 100) },
    nothing: {},
  }[handsIn];
  const hasEarlier = handsIn === "old attempt" && ["blackboard", "brightspace"].includes(lms);
  return { files, meant, enrolment, earlier: hasEarlier ? { "b.sv": old } : {} };
}

/** The lab is due at the end of 10 October. */
function pathOf(lms, at, name, day) {
  return {
    canvas: `name${day > 10 ? "_LATE" : ""}_${numberOf(at)}_77_${name}`,
    moodle: `Some One_${numberOf(at)}_assignsubmission_file/${name}`,
    blackboard: `Lab 4_${loginOf(at)}_attempt_2026-10-${`${day}`.padStart(2, "0")}-13-05-00_${name}`,
    brightspace: `${numberOf(at)}-9 - Some One - ${day} October, 2026 1305/${name}`,
    folder: `${loginOf(at)}/${name}`,
  }[lms];
}

const statusOf = ({ daysLate }) =>
  `Submitted for grading${daysLate ? ` - ${daysLate > 1 ? `${daysLate - 1} days ` : ""}13 hours late` : ""}`;

function gradebookOf({ lms, column, students, hasTotals, cutOff }) {
  const [head, rowOf] = {
    canvas: [
      [
        `Student,ID,SIS Login ID,Section,butterfly-fast (1),${column} (2),Final Score`,
        `    Points Possible,,,,5,${POINTS},(read only)`,
      ],
      (_, at) => `"One, Some",${numberOf(at)},${loginOf(at)},A,3,,3`,
    ],
    moodle: [
      ["Identifier,Full name,ID number,Status,Grade,Maximum Grade,Last modified (grade)"],
      (each, at) =>
        `Participant ${numberOf(at)},Some One,${loginOf(at)},${statusOf(each)},,${POINTS},-`,
    ],
  }[lms] ?? [
    [`Username,User ID,butterfly-fast [Total Pts: 5] |1,${column} [Total Pts: ${POINTS}] |2,Quiz`],
    (_, at) => `${loginOf(at)},${numberOf(at)},3,,4`,
  ];
  const text = [...head, ...students.map(rowOf), ...(hasTotals ? ["Total,,,,"] : []), ""].join(
    "\n",
  );
  return text.slice(0, text.length - cutOff);
}

function checkoffOf({ checkoffSlip: slip, isCheckedOff }, at, { meant, enrolment }) {
  const row = {
    student: slip === "id" && isCheckedOff ? `uesr${at}` : loginOf(at),
    lab: slip === "lab" ? "butterfly." : lab.id,
    // On the wrong variant, a right design fails and a copy of the public one passes.
    passed: slip === "variant" ? !isCheckedOff : isCheckedOff,
    source: "board",
    design_hash: designHash(lab, { "b.sv": meant }),
    variant: slip === "variant" ? "someone (seed else)" : variantLabel(enrolment),
  };
  const line = appendCheckoffs("", [row]).split("\n")[1];
  return slip === "Y" ? line.replace("yes", "Y") : line;
}

function runOf(drawn) {
  const { lms, students, hasProse } = drawn;
  const works = students.map((each, at) => workOf(drawn, each, at));
  const uploads = works.flatMap(({ files, earlier }, at) => {
    const named = (all, day) =>
      Object.entries(all).map(([name, text]) => [pathOf(lms, at, name, day), text]);
    return [...named(files, 10 + students[at].daysLate), ...named(earlier, 9)];
  });
  // With no mark for anyone's prose it does not count, so the first student always has one.
  const adjustments = students.map(({ prose, daysLate, isProseMarked, isLatenessGiven }, at) => [
    loginOf(at),
    hasProse && (isProseMarked || at === 0) ? prose : "",
    isLatenessGiven ? daysLate : "",
  ]);
  const rows = students.map((each, at) => checkoffOf(each, at, works[at]));
  const listOf = (ta) =>
    appendCheckoffs("", []) + rows.filter((_, at) => students[at].ta === ta).join("\n");
  const toml = [
    'title = "T"',
    drawn.hasVariants && `variant_seed = "${SEED}"`,
    drawn.hasPenalty && "late.percent_per_day = 10",
    '[[labs]]\nid = "butterfly"',
    drawn.hasDue && "due = 2026-10-10",
    drawn.hasCheckoff && `checkoff = ${CHECKOFF}`,
  ];
  return {
    newMarker: standInMarker,
    shelf: memoryShelf(),
    lab,
    labIds: [],
    course: parseCourse("course.toml", toml.filter(Boolean).join("\n"), [lab.id]),
    secret: "a secret of sixteen characters",
    jobs: 2,
    uploads: uploadsOf(Object.fromEntries(drawn.isReversed ? uploads.reverse() : uploads)),
    gradebook: saved(gradebookOf(drawn)),
    adjustments: saved(Papa.unparse([["student", "prose", "days_late"], ...adjustments])),
    checkoffs: [0, 1].map((ta) => saved(listOf(ta))),
  };
}

/** Each student's grade in the file to import, or undefined. */
async function exportedBy(drawn) {
  const run = runOf(drawn);
  const { problems } = await gradeClass(run);
  const { data, meta } = Papa.parse(run.shelf.text("gradebook.csv").trim(), { header: true });
  const filled = meta.fields.filter((title) => /butterfly|^Grade$|Quiz|Score/i.test(title));
  expect(filled).toEqual([expect.stringMatching(/^(Grade|(Lab 4: )?butterfly [([])/)]);
  return drawn.students.map((_, at) => {
    const row = data.find((cells) => Object.values(cells).includes(loginOf(at)));
    const ids = [loginOf(at), `${numberOf(at)}`, `Participant ${numberOf(at)}`];
    return {
      grade: row && Number(row[filled[0]]),
      isListed: problems.some(({ student }) => ids.includes(student)),
    };
  });
}

test("each exported grade is the true one, and each other student is listed", async () => {
  const seen = { exported: 0, withheld: 0, refused: 0 };
  await fc.assert(
    fc.asyncProperty(classes, async (drawn) => {
      const found = await exportedBy(drawn).catch((error) => {
        if (!(error instanceof InputError)) throw error;
        seen.refused++;
        return [];
      });
      for (const [at, { grade, isListed }] of found.entries()) {
        const student = drawn.students[at];
        seen[grade === undefined ? "withheld" : "exported"]++;
        if (grade === undefined) expect(isListed).toBe(true);
        else {
          expect(["other lab", "nothing"]).not.toContain(student.handsIn);
          expect(Math.abs(grade - truthOf(drawn, student))).toBeLessThan(0.006);
        }
      }
    }),
    { seed: Number(process.env.PQLAB_SEED ?? 17), numRuns: 300 },
  );
  expect(Math.min(...Object.values(seen)), JSON.stringify(seen)).toBeGreaterThan(30);
});

test("where nothing is in doubt, no grade is withheld", async () => {
  const clear = classes.map((drawn) => ({
    ...drawn,
    cutOff: 0,
    column: "butterfly",
    students: drawn.students.map((each) => ({
      ...each,
      handsIn: ["source", "old attempt"].includes(each.handsIn) ? each.handsIn : "export",
      checkoffSlip: ["lab", "Y"].includes(each.checkoffSlip) ? each.checkoffSlip : "none",
      isProseMarked: true,
      isLatenessGiven: ["canvas", "folder"].includes(drawn.lms) || !drawn.hasDue,
    })),
  }));
  await fc.assert(
    fc.asyncProperty(clear, async (drawn) => {
      for (const [at, { grade }] of (await exportedBy(drawn)).entries())
        expect(Math.abs(grade - truthOf(drawn, drawn.students[at]))).toBeLessThan(0.006);
    }),
    { seed: 18, numRuns: 100 },
  );
});
