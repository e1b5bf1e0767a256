// One lab of a term, as its people do it: from Assign to the file that the LMS imports.
import { strFromU8, unzipSync } from "fflate";
import Papa from "papaparse";
import { labIds } from "../../cli/disk/labs.ts";
import { parseCourse } from "../../kit/course/course-file.ts";
import { canvasBook, zipOf } from "../../scripts/rigs/class.ts";
import {
  checkOff,
  downloadCheckoffs,
  downloaded,
  exportOf,
  openCheckoffs,
  SLOW,
  solutionFor,
  test,
  upload,
} from "./course-site.ts";
import { button, checks, expect, expectSound, run } from "./site.ts";

const LAB = "barrett";
const COLUMN = "Lab 3 Montgomery (12)";
const field = (page, name) => page.getByLabel(name, { exact: true });
const enrolmentOf = (id) => ({ student: `login${id}`, seed: "fall" });
const rightFor = (id) => solutionFor(LAB, enrolmentOf(id));

/** As lib/gradebook_importer.rb does, it takes every cell after Section as the grade to have. */
function importInto(canvas, file) {
  const [titles, ...rows] = Papa.parse(String(file).trim()).data;
  const first = titles.indexOf("Section") + 1;
  expect(titles.slice(0, first).join()).toBe("Student,ID,SIS User ID,SIS Login ID,Section");
  for (const row of rows)
    for (let at = first; at < titles.length; at++) canvas[titles[at]][row[1]] = row[at];
}

async function assign(page) {
  await field(page, "Title").fill("ECE 699");
  await page.getByRole("textbox", { name: "Site" }).fill("https://example.edu/pq/");
  await field(page, "Variant seed").fill("fall");
  await field(page, "Late: % a day").fill("10");
  await field(page, "Check-offs on the virtual board count").check();
  await field(page, `Due date of ${LAB}`).fill("2027-01-29");
  await field(page, `Gradebook column of ${LAB}`).fill("Lab 3 Montgomery");
  await field(page, `Check-off points of ${LAB}`).fill("25");
  return String(await downloaded(page, "Download course.toml"));
}

async function workAsStudent(page, site, id) {
  await page.goto(`${site}#/labs/${LAB}`);
  await field(page, "Student id").fill(`Login${id}`);
  await button(page, "Use my variant").click();
  await run(page, rightFor(id)["barrett_reduce.sv"]);
  await expect(checks(page)).toContainText("100 of 100", SLOW);
  await page.goto(`${site}#/labs`);
  return downloaded(page, "Export");
}

test("a course with variants, late days, two TAs and a regrade", async ({
  page,
  host,
  browser,
  courseSite,
}) => {
  test.slow();
  const as = async (act) => {
    const own = await browser.newPage();
    return act(own).finally(() => own.close());
  };
  await page.goto(`${host}fall/#/teach`);
  const toml = await assign(page);
  const site = await courseSite(toml);

  // 102 is two days late, 103 hands in the public solution, and 104 keeps an old copy beside the new.
  const submissions = upload(
    "submissions.zip",
    zipOf({
      "one_101_1_work.json": await as((student) => workAsStudent(student, site, 101)),
      "two_LATE_102_2_work.json": exportOf(LAB, rightFor(102), enrolmentOf(102)),
      "three_103_3_work.json": exportOf(LAB, solutionFor(LAB)),
      "four_104_4_lab.zip": zipOf({
        "barrett_reduce.sv": rightFor(104)["barrett_reduce.sv"],
        "old/barrett_reduce.sv": "module barrett_reduce;\nendmodule\n",
      }),
    }),
  );
  const gradebook = upload("grades.csv", canvasBook(5));
  const listOf = (checkedBy, who) =>
    as(async (ta) => {
      await openCheckoffs(ta, site, { submissions, gradebook, checkedBy });
      expect(await checkOff(ta, who)).toBe(true);
      return upload("checkoffs.csv", await downloadCheckoffs(ta));
    });
  const lists = [await listOf("first TA", "(101)"), await listOf("second TA", "(102)")];

  const results = page.getByRole("region", { name: "Results" });
  const give = (...files) => field(page, "Open files").setInputFiles(files);
  await page.goto(`${site}#/teach/grade`);
  await expect(page.getByRole("list", { name: "Files" })).toContainText("ECE 699, from this site");
  await give(submissions, gradebook, lists[0]);
  await give(lists[1]);
  await page.getByRole("combobox", { name: "Lab" }).selectOption(LAB);
  await button(page, "Grade").dblclick();
  const withheld = results.getByRole("table", { name: "Grades withheld" });
  await expect(withheld.getByRole("row")).toHaveText(
    [/Id/, /^102.*days_late/, /^103.*written for the standard lab/, /^104.*lab\.zip\/old\//],
    SLOW,
  );
  await expectSound(page);
  const canvas = { "Quiz (11)": { 101: "9.50" }, [COLUMN]: {} };
  importInto(canvas, await downloaded(page, "Download gradebook.csv"));
  expect(canvas[COLUMN]).toEqual({ 101: "20.00" });

  // The quiz is regraded in Canvas, after the export that pqlab has.
  canvas["Quiz (11)"][101] = "10.00";
  const sheet = String(await downloaded(page, "Download adjustments.csv")).trim();
  const [late, copied, doubled] = Papa.parse(sheet, { header: true }).data;
  const adjustments = Papa.unparse([
    { ...late, days_late: 2 },
    { ...copied, override: 5, reason: "It is the public solution" },
    { ...doubled, file: "lab.zip/barrett_reduce.sv" },
  ]);
  await give(upload("adjustments.csv", adjustments));
  await expect(results).toContainText("What has changed since then: the adjustments.");
  await expect(button(page, "Download gradebook.csv")).toHaveCount(0);
  await button(page, "Grade").click();
  await expect(results.getByRole("table", { name: "Grades set by staff" })).toContainText(
    "103",
    SLOW,
  );
  await expect(withheld).toHaveCount(0);
  importInto(canvas, await downloaded(page, "Download gradebook.csv"));
  expect(canvas).toEqual({
    "Quiz (11)": { 101: "10.00" },
    [COLUMN]: { 101: "20.00", 102: "16.00", 103: "5.00", 104: "16.00" },
  });

  const zip = await downloaded(page, "Download all results");
  const all = unzipSync(zip);
  const courseIn = (text) => parseCourse("course.toml", text, labIds());
  expect(courseIn(strFromU8(all["course.toml"]))).toEqual(courseIn(toml));
  expect(strFromU8(all["feedback/102.html"])).toContain("https://example.edu/pq/#/labs/barrett");
  await give(upload("barrett-results.zip", zip));
  await expect(page.getByRole("alert")).toContainText("holds the results of a run");
  await expect(button(page, "Download gradebook.csv")).toBeVisible();

  // The next lab begins with none of this one's uploads or adjustments.
  await page.getByRole("combobox", { name: "Lab" }).selectOption("montgomery");
  await expect(page.getByRole("list", { name: "Files" })).not.toContainText(
    /adjustments.csv|submissions.zip/,
  );
});
