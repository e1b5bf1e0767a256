import { readFileSync } from "node:fs";
import { join } from "node:path";
import { appendCheckoffs, readCheckoffs } from "../../kit/course/checkoffs.ts";
import { canvasBook, zipOf } from "../../scripts/rigs/class.ts";
import {
  desk,
  downloadCheckoffs,
  exportOf,
  pickStudent,
  SLOW,
  solutionFor,
  station,
  test,
  upload,
  verifyVirtually,
} from "./course-site.ts";
import { button, choose, expect, expectSound, withoutTools } from "./site.ts";

const COURSE = `title = "ECE 699"
board = "zedboard"
variant_seed = "fall"
virtual_checkoffs = true
[[labs]]
id = "montgomery"
[[labs]]
id = "barrett"
checkoff = 10
`;
const FIRST = { student: "login101", seed: "fall" };
const RIGHT = exportOf("barrett", solutionFor("barrett", FIRST), FIRST);
const REPORT = `Utilization Design Information
+--+
| Site Type | Used |
+--+
| Slice LUTs | 412 |
| Slice Registers | 0 |
| Block RAM Tile | 0 |
| DSPs | 2 |
+--+
`;
const STORED = JSON.parse(
  readFileSync(join(import.meta.dirname, "../format-1/board/storage.json")),
);

const verify = (page) => button(page, "Verify and time");
const studentsIn = async (page) =>
  readCheckoffs(await downloadCheckoffs(page)).map(({ student }) => student);
const addList = (page, student) =>
  page
    .getByLabel("Add to a file")
    .setInputFiles(
      upload("list.csv", appendCheckoffs("", [{ student, lab: "ntt", passed: true }])),
    );

test("on a course's site, a TA runs each student's own variant, and a student only theirs @full", async ({
  page,
  courseSite,
}) => {
  const site = await courseSite(COURSE);
  await page.goto(`${site}#/board/ta?lab=core`);
  await expect(page.getByLabel("Design")).toHaveValue("barrett");
  await expect(desk(page)).toContainText("“ECE 699”, from this site");
  const submissions = zipOf({
    "one_101_5_work.json": RIGHT,
    "two_102_6_barrett_reduce.sv": solutionFor("barrett")["barrett_reduce.sv"],
    "two_102_7_barrett_reduce_old.sv": "module barrett_reduce; endmodule",
  });
  await page.getByLabel("Open submissions").setInputFiles(upload("submissions.zip", submissions));
  await choose(page, "Virtual board");
  await pickStudent(page, "_101_");
  await expect(button(page, "This is login101")).toBeVisible();
  await expect(verify(page)).toBeDisabled();
  await button(page, "This is login101").click();
  await expect(desk(page)).toContainText("the variant of login101");
  await verify(page).dblclick();
  await expect(station(page)).toContainText("Passed on the virtual board", SLOW);

  await page.getByLabel("Open the gradebook").setInputFiles(upload("book.csv", canvasBook(2)));
  await expect(station(page)).not.toContainText("Passed");
  await pickStudent(page, "(102)");
  await page.getByLabel("Copy to run").selectOption("barrett_reduce.sv");
  expect(await verifyVirtually(page), "the public solution").toBe(false);
  await expectSound(page);
  expect(readCheckoffs(await downloadCheckoffs(page))).toMatchObject([
    { student: "login101", lab: "barrett", passed: true, variant: "login101 (seed fall)" },
    { student: "102", lab: "barrett", passed: false, variant: "login102 (seed fall)" },
  ]);

  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "utilization.rpt"));
    return transfer;
  }, REPORT);
  await desk(page).dispatchEvent("drop", { dataTransfer });
  await expect(page.getByRole("row", { name: /^LUTs/ })).toHaveText(/^LUTs412\d+/, SLOW);
  await expect(page.getByText("The estimate is of barrett by Student, 102")).toBeVisible();

  await page.goto(`${site}#/board?lab=barrett&on=usb`);
  await expect(page.getByRole("combobox", { name: "Board" })).toHaveValue("zedboard");
  await expect(station(page)).toContainText("Give your id in the lab first.");
  await expect(button(page, "Download the Vivado project")).toBeDisabled();
});

test("the standard site goes by the seed in the address, or by the course in Assign @full", async ({
  page,
  open,
}) => {
  await open("/board/ta?lab=barrett&on=virtual");
  await page.getByLabel("Open submissions").setInputFiles(upload("one_101_5_work.json", RIGHT));
  await expect(station(page)).toContainText("Say whether the class has variants.");
  await button(page, "That is the class’s seed").click();
  await expect(page).toHaveURL(/variant-seed=fall/);
  await page.getByLabel("student’s id").fill("login101");
  expect(await verifyVirtually(page)).toBe(true);

  await open("/teach");
  await page.getByLabel("Open course.toml").setInputFiles(upload("course.toml", COURSE));
  await expect(page.locator("input[value='ECE 699']")).toBeVisible();
  await open("/board/ta?variant-seed=spring");
  await button(page, "Go by the course").click();
  await expect(desk(page)).toContainText("“ECE 699”, from Assign");
  await expect(desk(page)).toContainText("the variant of login101");
});

test("the list keeps format 1's rows, a second tab's, and those that storage has no room for", async ({
  page,
  context,
  open,
}) => {
  await withoutTools(context);
  await open("/board/sheet");
  await page.evaluate((stored) => Object.assign(localStorage, stored), STORED);
  await open("/board/ta");
  const old = await studentsIn(page);
  expect(old).toEqual(["0042", "=43"]);
  const second = await context.newPage();
  await second.goto(page.url());
  await Promise.all([addList(page, "first"), addList(second, "second")]);
  await expect(desk(page)).toContainText("4 in all");
  await expect(desk(second)).toContainText("4 in all");

  await page.evaluate(() => {
    window.put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await addList(page, "unsaved");
  await expect(page.getByRole("alert")).toContainText("cannot save the list");
  await page.getByRole("link", { name: "Bench sheet" }).click();
  await page.getByRole("link", { name: "Check-offs" }).click();
  const asks = () => !dispatchEvent(new Event("beforeunload", { cancelable: true }));
  expect(await page.evaluate(asks)).toBe(true);
  const all = [...old, "first", "second", "unsaved"].sort();
  expect((await studentsIn(page)).sort()).toEqual(all);

  await page.evaluate(() => Object.assign(IDBObjectStore.prototype, { put: window.put }));
  await downloadCheckoffs(page);
  await second.reload();
  expect((await studentsIn(second)).sort()).toEqual(all);
  second.on("dialog", (dialog) => dialog.accept());
  await button(second, "Clear").click();
  await expect(button(page, "Download checkoffs.csv")).toBeDisabled();
});
