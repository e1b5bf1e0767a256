import { test } from "./course-site.ts";
import { expect, expectSound } from "./site.ts";

test("a course hides one lab's hints, and opens another's at its time", async ({
  page,
  courseSite,
}) => {
  const site = await courseSite(`title = "T"
[[labs]]\nid = "cbd"\nhints = false
[[labs]]\nid = "compress"\nhints = 2031-02-03T09:00:00`);
  const handout = page.getByRole("region", { name: "Handout" });
  await page.goto(`${site}#/labs/cbd`);
  await expect(handout).toContainText("This course has turned the hints off.");
  await page.goto(`${site}#/labs/compress`);
  await expect(handout).toContainText("The hints open on 3 Feb 2031, 09:00.");
  await expect(handout.getByText(/^Hint \d/)).toHaveCount(0);
  await expectSound(page);
  await page.clock.setFixedTime(new Date("2031-02-03T09:01"));
  await page.reload();
  await expect(handout.getByText("Hint 1 of 3")).toBeVisible();
});
