// A course's own site, really built and served, and the steps of a TA who checks students off on it.
import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { readLab, readLabFiles } from "../../cli/disk/labs.ts";
import { variantOf } from "../../kit/lab/lab.ts";
import { WorkedLab } from "../../kit/lab/worked.ts";
import { listen, siteHandler } from "../../scripts/static.ts";
import { test as base, button, choose, expect } from "./site.ts";

const TASKS = join(import.meta.dirname, "../../scripts/tasks.ts");
export const SLOW = { timeout: 120_000 };

export const test = base.extend({
  /**
   * `await courseSite(toml, files)` runs `pqlab course build`, and gives the site's address. `files`
   * go beside course.toml, for an instructor's own labs. An error in any page fails the test.
   */
  courseSite: async ({ context }, use) => {
    const cleanUps = [];
    const problems = [];
    context.on("weberror", (thrown) => problems.push(thrown.error().message));
    await use(async (toml, files = {}) => {
      const cwd = mkdtempSync(join(tmpdir(), "pqlab-test-"));
      cleanUps.push(() => rmSync(cwd, { recursive: true }));
      for (const [path, text] of Object.entries({ ...files, "course.toml": toml })) {
        mkdirSync(dirname(join(cwd, path)), { recursive: true });
        writeFileSync(join(cwd, path), text);
      }
      const command = [TASKS, "pqlab", "course", "build", "--out", "site"];
      const env = { ...process.env, PQLAB_SITE_IS_BUILT: "1" };
      await promisify(execFile)(process.execPath, command, { cwd, env });
      const { server, url } = await listen(siteHandler(join(cwd, "site")));
      cleanUps.unshift(() => server.close().closeAllConnections());
      return url;
    });
    for (const cleanUp of cleanUps) cleanUp();
    expect(problems).toEqual([]);
  },
});

/** A right answer to a hardware lab, for this variant or for the standard lab. */
export const solutionFor = (lab, enrolment) =>
  new WorkedLab(lab, readLabFiles(lab), variantOf(readLab(lab), enrolment).variant).solution;

/** The file that a student exports. */
export function exportOf(lab, files, enrolment) {
  const labs = { [lab]: { work: { format: 1, files, enrolment } } };
  return JSON.stringify({ kind: "pqlab-work", format: 1, labs });
}

/** For `setInputFiles`. */
export const upload = (name, content) => ({
  name,
  mimeType: "application/octet-stream",
  buffer: Buffer.from(content),
});

export const station = (page) => page.getByRole("region", { name: "Run" });
export const desk = (page) => page.getByRole("region", { name: "Students" });

/** Opens Check-offs with the LMS's zip and the gradebook, which are both an `upload`. */
export async function openCheckoffs(page, site, { submissions, gradebook, checkedBy = "" }) {
  await page.goto(`${site}#/board/ta`);
  await page.getByLabel("Open submissions").setInputFiles(submissions);
  if (gradebook) await page.getByLabel("Open the gradebook").setInputFiles(gradebook);
  await page.getByLabel("checked by").fill(checkedBy);
}

/** `who` is a part of their line in the list, such as `(41001)`. */
export async function pickStudent(page, who) {
  const list = page.getByLabel("Submissions", { exact: true });
  const label = await list.getByRole("option").filter({ hasText: who }).textContent();
  await list.selectOption({ label });
}

/** Runs whoever is picked on the virtual board, and gives whether they passed. */
export async function verifyVirtually(page) {
  await choose(page, "Virtual board");
  await button(page, "Verify and time").click();
  const verdict = station(page).locator(".board-result h3");
  await verdict.waitFor(SLOW);
  return (await verdict.getAttribute("class")) === "message";
}

export async function checkOff(page, who) {
  await pickStudent(page, who);
  return verifyVirtually(page);
}

export async function downloaded(page, name) {
  const saving = page.waitForEvent("download", SLOW);
  await button(page, name).click();
  return readFileSync(await (await saving).path());
}

export const downloadCheckoffs = async (page) =>
  String(await downloaded(page, "Download checkoffs.csv"));
