// Against a server of its own, which really stops.
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import sirv from "sirv";
import { readLabFiles } from "../../cli/disk/labs.ts";
import { sealSite } from "../../cli/disk/seal.ts";
import { DIST } from "../../scripts/setup/paths.mjs";
import { listen } from "../../scripts/static.ts";
import { test as base, button, checks, editor, expect, expectSound, run } from "./site.ts";

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the pattern
  site: async ({}, use) => {
    const folder = mkdtempSync(join(tmpdir(), "pqlab-offline-"));
    cpSync(DIST, folder, { recursive: true });
    const files = sirv(folder, { dev: true, etag: true });
    const handler = (request, response) => {
      const path = request.url.replace(/^\/(fall|spring)\//, "");
      if (site.drops?.test(path)) return request.destroy();
      site.asked.add(path);
      files(Object.assign(request, { url: `/${path}` }), response);
    };
    let { server, url } = await listen(handler);
    const site = {
      asked: new Set(),
      at: (route, name = "fall") => `${url}${name}/#${route}`,
      stop() {
        server.close();
        server.closeAllConnections();
      },
      async start() {
        ({ server } = await listen(handler, Number(new URL(url).port)));
      },
      /** As a course's build does: a lab changes, and no script. */
      retitle(lab, title) {
        const path = join(folder, "labs", `${lab}.json`);
        writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path)), title }));
        return sealSite(folder).build;
      },
    };
    await use(site);
    site.stop();
    rmSync(folder, { recursive: true });
  },
});

/** The build that would open with no network. */
const fallback = (page) =>
  page.evaluate(async () => (await caches.match(new URL("kept/fallback", location.href)))?.text());
const dialog = (page) => page.getByRole("dialog");
const download = (page) => page.getByRole("button", { name: /^Download the other \d+\sMB$/ });

test("without service workers the dialog says so", async ({ page, open }) => {
  await open("/nowhere");
  await button(page, "Offline").click();
  await expect(dialog(page).getByRole("alert")).toContainText("would not start a service worker");
});

test.describe(() => {
  test.use({ serviceWorkers: "allow" });

  test("a download resumes, works with no server, and takes an update @full", async ({
    page,
    site,
  }) => {
    await page.goto(site.at("/nowhere"));
    site.drops = /^clang\//;
    await button(page, "Offline").click();
    await download(page).click();
    await expect(dialog(page).getByRole("alert")).toContainText("connection was lost");
    await expectSound(page);
    site.drops = undefined;
    site.asked.clear();
    await download(page).click();
    await expect(dialog(page)).toContainText("The whole site works offline");
    expect([...site.asked].filter((path) => path.startsWith("assets/"))).toEqual([]);

    site.stop();
    await page.reload();
    await page.goto(site.at("/ntt"));
    await expect(page.locator(".scrubber")).toBeVisible();
    await page.goto(site.at("/core"));
    await expect(page.locator(".core-blocks svg")).toBeVisible();
    await page.goto(site.at("/notes/rings"));
    await expect(page.locator("article .katex").first()).toBeVisible();
    await page.goto(site.at("/labs/montgomery"));
    await run(page, `// mine\n${readLabFiles("montgomery")["solution/fqmul.sv"]}`);
    await expect(checks(page)).toContainText("100 of 100");

    const build = site.retitle("cbd", "A newer title");
    await site.start();
    site.asked.clear();
    await page.goto(site.at("/labs/cbd"));
    await expect(page.getByRole("heading", { name: "Noise from coin flips" })).toBeVisible();
    await page.goto(site.at("/labs/montgomery"));
    await Promise.all([page.waitForEvent("load"), button(page, "Reload").click()]);
    await expect.poll(() => fallback(page)).toBe(build);
    const always = ["", "index.html", "build.json", "files.json", "service-worker.js"];
    expect([...site.asked].filter((path) => !always.includes(path))).toEqual(["labs/cbd.json"]);

    site.stop();
    await page.reload();
    await expect(editor(page)).toContainText("// mine");
    await page.goto(site.at("/labs/cbd"));
    await expect(page.getByRole("heading", { name: "A newer title" })).toBeVisible();
  });

  test("one visit is kept, for its own site and build alone", async ({ page, context, site }) => {
    await page.goto(site.at("/ntt"));
    await expect.poll(() => fallback(page)).toBeTruthy();
    expect([...site.asked].filter((path) => /^(clang|yosys)\//.test(path))).toEqual([]);
    site.stop();
    await page.reload();
    await expect(page.locator(".scrubber")).toBeVisible();
    const other = await context.newPage();
    await expect(other.goto(site.at("/", "spring"))).rejects.toThrow("ERR_CONNECTION_REFUSED");

    site.retitle("cbd", "A newer title");
    await site.start();
    await page.goto(site.at("/labs/cbd"));
    await expect(page.locator("main")).toContainText("has changed since this page was opened");
    await button(page, "Reload").click();
    await expect(page.getByRole("heading", { name: "A newer title" })).toBeVisible();
  });

  test("a full disk is named, and the site goes on", async ({ page, context, site }) => {
    const session = await context.newCDPSession(page);
    const { origin } = new URL(site.at("/"));
    await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 500_000 });
    await page.goto(site.at("/nowhere"));
    await button(page, "Offline").click();
    await download(page).click();
    await expect(dialog(page).getByRole("alert")).toContainText("no room for the last");
    await page.goto(site.at("/labs/cbd"));
    await page.reload();
    await expect(editor(page)).toContainText("def sample_cbd");
  });
});
