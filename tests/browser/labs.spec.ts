import { readLabFiles } from "../../cli/disk/labs.ts";
import { button, checks, editor, expect, run, test, withoutTools } from "./site.ts";

const CBD = readLabFiles("cbd")["solution/cbd.py"];
const COMPRESS = readLabFiles("compress")["solution/compress.py"];

test("a wrong answer is explained, and a right one earns full marks", async ({ page, open }) => {
  await open("/labs");
  await page.getByRole("link", { name: /Noise from coin flips/ }).click();
  await run(page, `print("<b>hello</b>")\n${CBD.replace(") % Q for", ") for")}`);
  await expect(checks(page)).toContainText("30 of 100");
  await expect(page.locator("details[open]")).toContainText(
    'sample_cbd(2, bytes.fromhex("04") + bytes(127))',
  );
  await expect(page.locator("details[open]")).toContainText("Item 0 should be 3328, and is -1.");
  await expect(page.getByRole("log")).toHaveText("<b>hello</b>");
  await editor(page).fill(CBD);
  await expect(checks(page)).toContainText(/For earlier code.*Item 0 should be 3328/);
  await expect(checks(page)).not.toContainText(/of 100|✓/);
  await run(page, CBD);
  await expect(checks(page)).toContainText(/100 of 100.*Next:/);
  await editor(page).fill("# nothing");
  await expect(checks(page)).not.toContainText(/of 100|✓|Next:|\d\/\d/);
  await editor(page).fill(CBD);
  await expect(checks(page)).toContainText("100 of 100");
  await open("/labs");
  await expect(page.getByText("✓ 100 of 100")).toBeVisible();
});

test("code that misbehaves costs one check, and the page lives @full", async ({ page, open }) => {
  await open("/labs/compress");
  for (const [name, misbehave, message] of [
    ["an endless loop", "while True: pass", "Time limit: stopped at line 17"],
    ["a memory hog", "[bytearray(10**7) for _ in range(10**6)]", "Memory limit"],
    ["sys.exit(0)", "import sys; sys.exit(0)", "called exit"],
    [
      "reaching for JavaScript",
      "from pyodide.ffi import to_js; to_js([]).constructor.constructor('')",
      "EvalError",
    ],
  ]) {
    await test.step(name, async () => {
      await run(
        page,
        COMPRESS.replace(
          "    return nearest(y",
          `    if (y, d) == (1, 1):\n        ${misbehave}\n    return nearest(y`,
        ),
      );
      await expect(checks(page)).toContainText(message);
      await expect(checks(page)).toContainText("85 of 100");
      await expect(page.locator(".cm-lintRange-error").first()).toBeVisible();
    });
  }
});

test("a run that cannot finish is not graded, and leaves no score", async ({ page, open }) => {
  await page.route(/\/pyodide\//, (route) => route.abort());
  await open("/labs/cbd");
  await run(page, CBD);
  await expect(page.getByRole("alert")).toContainText("Not graded: run it again.");
  await expect(checks(page)).not.toContainText("of 100");
  await open("/labs");
  await expect(page.getByRole("link", { name: /Noise from coin flips/ })).toBeVisible();
  await expect(page.getByText(/\d of 100/)).toHaveCount(0);
});

test("Stop ends a sleep, and the next run starts clean @full", async ({ page, open }) => {
  await open("/labs/cbd");
  await run(page, `import builtins\nbuiltins.helper = 1\n${CBD}`);
  await expect(checks(page)).toContainText("100 of 100");
  await run(page, "import time\ntime.sleep(600)");
  await button(page, "Stop").click();
  await expect(checks(page)).toContainText("Stopped");
  await run(page, `helper\n${CBD}`);
  await expect(checks(page)).toContainText("NameError");
});

test("work survives a reload, Reset and a second tab, and sites keep apart @full", async ({
  page,
  context,
  open,
}) => {
  await withoutTools(context);
  await open("/labs/cbd");
  await editor(page).fill("mine = ");
  await page.keyboard.type("1");
  await page.reload();
  await expect(editor(page)).toHaveText("mine = 1");
  await button(page, "Reset").click();
  await expect(editor(page)).toContainText("def sample_cbd");
  await page.reload();
  await button(page, "Undo reset").click();
  await expect(editor(page)).toHaveText("mine = 1");

  const second = await context.newPage();
  await second.goto(page.url());
  await editor(second).fill("mine = 2");
  await expect(editor(page)).toHaveText("mine = 2");
  await open("/labs/cbd", "spring");
  await expect(editor(page)).toContainText("def sample_cbd");
});
