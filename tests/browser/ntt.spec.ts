import { readFileSync } from "node:fs";
import { noted } from "../../kit/model/trace.ts";
import { withModel } from "./model.ts";
import { button, choose, expect, lens, position, readTable, test } from "./site.ts";

const currentLine = (page) => page.locator(".algorithm [aria-current]").first();

test("the first picture is a worked example, and waits for no Python", async ({ page, open }) => {
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  await open("/ntt");
  await expect(lens(page)).toContainText("t = 13 × b = 65 ≡ 14");
  expect(fetched.filter((url) => /pyodide|python/.test(url))).toEqual([]);
  await button(page, "8").click();
  await expect(page.getByText("You said 8.")).toBeVisible();
});

test("keys, buttons, the algorithm and the waveform move one cursor", async ({ page, open }) => {
  await open("/ntt?scene=2&cycle=1&wave=1");
  await expect(currentLine(page)).toContainText("for j");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await expect(currentLine(page)).toContainText("t ← zeta");
  await expect(page.locator(".pipeline-card")).toHaveCount(3);
  await button(page, "Step back").click();
  await expect(position(page)).toHaveText("cycle 2 of 38");

  await page.getByRole("button", { name: /f\[j\] ← f\[j\] \+ t/ }).click();
  await expect(position(page)).toHaveText("cycle 7 of 38");
  await expect(
    page.getByRole("img", { name: /^In cycle 7, issue is 1, g_lane\[0\].j is 6/ }),
  ).toBeVisible();
  await page.locator(".waveform svg").click({ position: { x: 235, y: 40 } });
  await expect(position(page)).toHaveText("cycle 0 of 38");
  await page.getByRole("slider").fill("15");
  // The first layer's last butterfly writes in the fifteenth cycle, as the scene's question says.
  await expect(page.locator(".pipeline-card").last()).toContainText("layer 1: 7 & 15");
  await expect(page.locator(".pipeline-card").last()).toContainText("to bank");
});

test("it plays to either end, and never by itself", async ({ page, open }) => {
  await open("/ntt?cycle=34");
  await expect(button(page, "Play")).toBeVisible();
  await button(page, "Play").click();
  await expect(position(page)).toHaveText("cycle 38 of 38");
  await page.getByRole("slider").fill("3");
  await button(page, "Play backward").click();
  await expect(position(page)).toHaveText("cycle 0 of 38");
  await expect(button(page, "Pause")).toHaveCount(0);
});

test("the address holds the whole state, and nonsense in it does no harm", async ({
  page,
  open,
}) => {
  await open("/ntt");
  await page.getByLabel("Your own input").fill("1 + x^8");
  await page.keyboard.press("PageDown");
  await button(page, "Step forward").click();
  await expect(page).toHaveURL(/cycle=5/);
  await page.reload();
  await expect(page.getByRole("heading", { level: 1 })).toContainText("Inside the pipeline");
  await expect(page.getByLabel("Your own input")).toHaveValue("1 + x^8");
  await expect(position(page)).toHaveText("cycle 5 of 38");
  await open("/ntt?scene=3&cycle=1e9&lanes=3&size=huge&pick=99.x&wave=<b>&guess3=-4");
  await expect(position(page)).toHaveText("cycle 38 of 38");
});

test("bad input gets a message, and no picture", async ({ page, open }) => {
  await open("/ntt");
  await page.getByLabel("Your own input").fill("7 0 0 0 0 0 0 0 2");
  await expect(lens(page)).toContainText("a = 7, b = 2");
  await page.getByLabel("Your own input").fill("7 <img> 2");
  await expect(page.getByRole("alert")).toContainText("“<img>” is not a whole number");
  await expect(lens(page)).toBeEmpty();
});

test("a coefficient's cone, by mouse and by keyboard", async ({ page, open }) => {
  await open("/ntt?scene=3");
  const picture = page.getByRole("application");
  const { height } = await picture.boundingBox();
  await picture.click({ position: { x: 53 + 3 * 40 + 1, y: height - 12 } });
  await expect(lens(page)).toContainText(
    "Position 40 of layer 7 depends on 128 inputs, through 127 butterflies",
  );
  await picture.focus();
  await page.keyboard.press("ArrowUp");
  await expect(picture).toContainText("Layer 6, coefficient 40:");
  await expect(position(page)).toHaveText("cycle 904 of 904");
});

test("a number leads to its signal, its source line and a VCD", async ({ page, open }) => {
  await open("/ntt?scene=2");
  await page.locator('.pipeline-card [title$="m_q"]').click();
  await expect(page.getByRole("region", { name: "Signal" })).toContainText("m_q <= t_i");
  await button(page, "Show in the waveform").click();
  await expect(page.getByRole("img", { name: /^In cycle 5,.*m_q is 24$/ })).toBeVisible();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Download VCD").click(),
  ]);
  expect(readFileSync(await download.path(), "utf8")).toMatch(
    /\$scope module u_reduce.*\$var wire 5 \S+ m_q.*\n#380\n/s,
  );
});

test("a real key's secret and its transform are the model's @full", async ({ page, open }) => {
  const d = new Uint8Array(32).fill(0xab);
  await open("/ntt?scene=4&cycle=end&table=1&set=ML-KEM-512&poly=e1");
  await page.getByLabel("Seed d").fill("0xAB ".repeat(32));
  const { trace } = await withModel((model) => model.trace("keyGen", "ML-KEM-512", d, d));
  await expect
    .poll(() => readTable(page))
    .toMatchObject({
      input: noted(trace, "e")[1].map(String),
      "layer 7": noted(trace, "e_hat")[1].map(String),
    });
});

test("more butterflies take fewer cycles", async ({ page, open }) => {
  await open("/ntt?scene=6&cycle=end");
  await expect(page.getByRole("img", { name: "904 cycles on 1", exact: true })).toBeVisible();
  await choose(page, "4");
  await expect(position(page)).toHaveText("cycle 232 of 232");
  // After a click on a choice, the arrows still step the cursor.
  await page.keyboard.press("ArrowLeft");
  await expect(position(page)).toHaveText("cycle 231 of 232");
  await expect(
    page.getByRole("img", { name: "904 cycles on 1, 456 cycles on 2, 232 cycles on 4" }),
  ).toBeVisible();
});

test("both ways of multiplying give x^255 · x = −1", async ({ page, open }) => {
  await open("/ntt?scene=7&size=real&table=1");
  await page.getByLabel("f", { exact: true }).fill("x^255");
  await page.getByLabel("g", { exact: true }).fill("x");
  const minusOne = ["3328", ...Array(255).fill("0")];
  await expect.poll(() => readTable(page)).toMatchObject({ h: minusOne, schoolbook: minusOne });
  await expect(position(page)).toHaveText("cycle 2,848 of 2,848");
  await expect(lens(page)).toContainText("All 256 numbers agree");
});
