import { readFileSync } from "node:fs";
import { button, editor, expect, test, withoutTools } from "./site.ts";

test.beforeEach(({ page }) => withoutTools(page));

test("an export holds the last keystroke, and after a clearing an import brings all back", async ({
  page,
  open,
}) => {
  await open("/labs/compress");
  await editor(page).fill("other = 1");
  await open("/labs/cbd");
  await editor(page).fill(`first = "${"x".repeat(300)}"`);
  await editor(page).fill("mine = ");
  await page.keyboard.type("2");
  await button(page, "History, export, help").click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Export and clear").click(),
  ]);
  const buffer = readFileSync(await download.path());
  expect(JSON.parse(buffer).labs.cbd.work).toMatchObject({
    files: { "cbd.py": "mine = 2" },
    labVersion: expect.stringMatching(/^\w{8}$/),
  });
  await button(page, "I have the file: clear this browser").click();
  await expect(editor(page)).toContainText("def sample_cbd");
  expect(
    await page.evaluate(() => Object.keys(localStorage).filter((key) => /work|history/.test(key))),
  ).toEqual([]);

  await open("/labs", "spring");
  await page
    .getByLabel("Import")
    .setInputFiles({ name: "notes.json", mimeType: "text/plain", buffer: buffer.subarray(0, 200) });
  await expect(page.getByRole("alert")).toContainText("cut short");
  await page
    .getByLabel("Import")
    .setInputFiles({ name: "work.json", mimeType: "text/plain", buffer });
  await expect(page.getByText("Started", { exact: true })).toHaveCount(2);
  await open("/labs/cbd", "spring");
  await expect(editor(page)).toHaveText("mine = 2");
  await button(page, "History, export, help").click();
  await expect(page.getByRole("region", { name: "That version" })).toContainText("first =");
});

test("a change from a tab that this one did not hear of goes into the history", async ({
  page,
  open,
}) => {
  await open("/labs/cbd");
  await editor(page).fill("here = 1");
  await page.evaluate(() =>
    localStorage.setItem("pqlab:/fall/:work:cbd", '{"format":1,"files":{"cbd.py":"there = 1"}}'),
  );
  await page.keyboard.type("0");
  await button(page, "History, export, help").click();
  await expect(page.getByRole("region", { name: "That version" })).toContainText("there = 1");
});

test("an update of the site is announced, and the work stays", async ({ page, open }) => {
  await open("/labs/cbd");
  await editor(page).fill("mine = 1");
  await expect(page.getByText("has been updated")).toBeHidden();
  await page.route("**/build.json", (route) => route.fulfill({ json: { build: "newer" } }), {
    times: 1,
  });
  await page.evaluate(() =>
    document.dispatchEvent(new Event("visibilitychange", { bubbles: true })),
  );
  await button(page, "Reload").click();
  await expect(page.getByText("has been updated")).toBeHidden();
  await expect(editor(page)).toHaveText("mine = 1");
});
