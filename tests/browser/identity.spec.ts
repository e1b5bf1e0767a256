// Whose variant a browser shows, and whose id goes on its work.
import { parseCourse } from "../../kit/course/course-file.ts";
import { button, editor, expect, expectSound, test, withoutTools } from "./site.ts";
import { exported, formatOne, importFile } from "./work.ts";

test.beforeEach(({ page }) => withoutTools(page));

const COURSE = 'title = "Fall"\nvariant_seed = "fall"\n[[labs]]\nid = "cbd"';
const onCourseSite = (page) =>
  page.route("**/course.json", (route) =>
    route.fulfill({ json: parseCourse("course.toml", COURSE, ["cbd"]) }),
  );
const enrolAs = (page, student, seed) =>
  page.addInitScript((text) => {
    localStorage["pqlab:/fall/:enrolment"] ??= text;
  }, JSON.stringify({ student, seed }));
const handout = (page) => page.getByRole("region", { name: "Handout" });

async function escapeTheId(page) {
  await expect(page.getByLabel("Student id")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(page.getByText("It opens once you have given your id")).toBeVisible();
  await expect(editor(page)).toHaveCount(0);
}

test("a lab that the course varies stays shut until there is an id for that course", async ({
  page,
  open,
}) => {
  await onCourseSite(page);
  await enrolAs(page, "ab12", "last-year");
  await open("/labs/cbd");
  await escapeTheId(page);
  await expectSound(page);
  expect(JSON.parse(await exported(page)).kind).toBe("pqlab-work");

  // Nor does a help link that names no variant open the standard lab.
  await open(formatOne("help-link.txt").trim().slice(1).replace("&variant-seed=fall", ""));
  await expect(page.getByRole("heading", { name: "Uniform by rejection" })).toBeVisible();
  await button(page, "Give my id").click();
  await page.getByLabel("Student id").fill("cd34");
  await button(page, "Use my variant").click();
  await expect(handout(page)).toContainText("The variant for cd34");
});

test("on the standard site, a class's link does the same until it is declined", async ({
  page,
  open,
}) => {
  await open("/labs/cbd?variant-seed=fall");
  await escapeTheId(page);
  await button(page, "Give my id").click();
  await button(page, "Use the standard labs").click();
  await expect(editor(page)).toBeVisible();
});

test("an import asks whose work it is, and enrols only a student who says so", async ({
  page,
  open,
}) => {
  const file = formatOne("export.json");
  await open("/labs");
  await importFile(page, file);
  await expectSound(page);
  await page.keyboard.press("Escape");
  await expect(page.getByText("Nothing was imported.")).toBeVisible();

  await importFile(page, file);
  await button(page, "Take the code, without the id").click();
  await expect(page.getByText("Imported: ")).toBeVisible();
  await expect(button(page, "My class has variants")).toBeVisible();
  expect(await exported(page)).not.toContain("ab12");

  await importFile(page, file);
  await button(page, "I am ab12").click();
  await expect(page.getByText("Variants for ab12")).toBeVisible();
  await expect(page.getByText("Imported: ")).toBeVisible();
  const { labs } = JSON.parse(file);
  delete labs["toy-lwe"].work.beforeReset;
  expect(JSON.parse(await exported(page)).labs).toEqual(labs);
  await expectSound(page);
});

test("another student's help link opens as theirs, and is taken without their id", async ({
  page,
  open,
}) => {
  await onCourseSite(page);
  await enrolAs(page, "cd34", "fall");
  await open(formatOne("help-link.txt").trim().slice(1));
  await expect(handout(page)).toContainText("The variant for ab12");
  await button(page, "Make it mine").click();
  await button(page, "Take the code, and stay cd34").click();
  await expect(handout(page)).toContainText("The variant for cd34");
  await expect(handout(page)).toContainText("begun for another variant");
  await button(page, "History, export, help").click();
  const text = await exported(page);
  expect(text).not.toContain("ab12");
  const filesIn = (file) => JSON.parse(file).labs["rejection-rtl"].work.files;
  expect(filesIn(text)).toEqual(filesIn(formatOne("export.json")));
});
