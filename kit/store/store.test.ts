import fc from "fast-check";
import { expect, test } from "vitest";
import { Browser } from "../../scripts/rigs/store.ts";
import { parseArchive } from "../work/archive.ts";
import { withAnswers } from "./keep-answers.ts";
import { exportWork, importWork, othersIn } from "./transfer.ts";

const files = (text) => ({ "a.py": text });
const type = (tab, lab, text) => tab.save(lab, { files: files(text) });
const code = (tab, lab) => tab.load(lab)?.files["a.py"];
const versions = (tab, lab) => tab.history(lab).map((version) => version.files["a.py"]);
const version = (text, at = 1) => ({ at, why: "Run", files: files(text) });
const exported = (tab) => parseArchive(exportWork(tab), "work.json");
const archive = (labs) => parseArchive(JSON.stringify({ kind: "pqlab-work", format: 1, labs }), "");
const entry = (text, more = {}) => ({
  work: { format: 1, files: files(text), ...more },
  history: [version(`${text} earlier`)],
});

test("whenever tabs are closed, and whatever the database does, the last keystroke stays", async () => {
  const step = fc.record({
    lab: fc.constantFrom("cbd", "ntt"),
    next: fc.constantFrom("type on", "wait", "reload", "break", "mend", "note"),
  });
  async function keepsAll(steps) {
    const browser = new Browser();
    const last = {};
    let tab = await browser.open();
    for (const [at, { lab, next }] of steps.entries()) {
      last[lab] = `keystroke ${at}`;
      type(tab, lab, last[lab]);
      if (next === "note") tab.annotate(lab, { note: at });
      if (next === "break") browser.writesLeft = 0;
      if (next === "mend") browser.writesLeft = Number.POSITIVE_INFINITY;
      if (next === "wait") await browser.settle();
      if (next === "reload") {
        tab.close();
        tab = await browser.open();
      }
      for (const [each, text] of Object.entries(last)) expect(code(tab, each)).toBe(text);
    }
    tab.close();
    browser.writesLeft = Number.POSITIVE_INFINITY;
    tab = await browser.open();
    expect([...browser.items.keys()]).toEqual([]);
    for (const [lab, text] of Object.entries(last)) {
      expect(code(tab, lab)).toBe(text);
      expect(tab.history(lab)).toEqual([]);
    }
  }
  await fc.assert(fc.asyncProperty(fc.array(step, { size: "medium" }), keepsAll), {
    seed: 203,
    numRuns: 50,
  });
});

test("tabs follow each other, and one that slept overwrites nothing without a copy", async () => {
  const browser = new Browser();
  const one = await browser.open();
  const two = await browser.open();
  type(one, "cbd", "first");
  await browser.settle();
  const asleep = await browser.open({ isAsleep: true });
  type(two, "cbd", `${code(two, "cbd")}, second`);
  await browser.settle();
  asleep.annotate("cbd", { note: 7 });
  await browser.settle();
  expect(one.load("cbd")).toMatchObject({ files: files("first, second"), note: 7 });
  expect(one.history("cbd")).toEqual([]);

  type(one, "cbd", "third");
  await browser.settle();
  type(asleep, "cbd", "fourth");
  await browser.settle();
  expect([code(one, "cbd"), ...versions(one, "cbd")]).toEqual(["fourth", "third"]);
  expect(one.load("cbd").note).toBe(7);
});

test("short of room, work takes the place of history, which an export still has", async () => {
  const browser = new Browser();
  const tab = await browser.open();
  for (const [lab, size] of Object.entries({ cbd: 1000, ntt: 5000 })) {
    type(tab, lab, "x");
    tab.remember(lab, [version("h".repeat(size))]);
  }
  await browser.settle();
  browser.room.records = 7000;
  type(tab, "cbd", "w".repeat(3000));
  await browser.settle();
  expect([tab.health(), tab.isAtRisk()]).toEqual(["no-history", false]);
  expect(exported(tab).labs.ntt.history).toHaveLength(1);
  const later = await browser.open();
  expect(code(later, "cbd")).toHaveLength(3000);
  expect([later.history("cbd").length, later.history("ntt").length]).toEqual([1, 0]);

  browser.room.records = Number.POSITIVE_INFINITY;
  await tab.refresh();
  await browser.settle();
  expect([tab.health(), later.history("ntt").length]).toEqual(["saved", 1]);
});

test("work that cannot be saved is at risk, and is in the export of every tab", async () => {
  const browser = new Browser();
  const tab = await browser.open();
  browser.room.records = browser.room.items = 0;
  type(tab, "cbd", "one");
  expect(tab.isAtRisk()).toBe(true);
  type(tab, "ntt", "two");
  await browser.settle();
  const other = await browser.open();
  await browser.settle();
  expect(tab.health()).toBe("unsaved");
  for (const { labs } of [exported(tab), exported(other)])
    expect([labs.cbd.work.files, labs.ntt.work.files]).toEqual([files("one"), files("two")]);

  browser.room.records = Number.POSITIVE_INFINITY;
  await tab.refresh();
  expect([tab.health(), tab.isAtRisk()]).toEqual(["saved", false]);
});

test("what is typed while the database cannot be read loses nothing that it holds", async () => {
  const browser = new Browser();
  type(await browser.open(), "cbd", "before");
  await browser.settle();
  browser.isForbidden = true;
  const tab = await browser.open();
  expect([tab.health(), tab.isWhole()]).toEqual(["unread", false]);
  await new Promise((resolve) => setTimeout(resolve, 2));
  type(tab, "cbd", "blind");
  browser.isForbidden = false;
  await tab.refresh();
  expect([code(tab, "cbd"), ...versions(tab, "cbd")]).toEqual(["blind", "before"]);
});

test("a tab keeps its copy if the browser deletes the database under it", async () => {
  const browser = new Browser();
  const tab = await browser.open();
  type(tab, "cbd", "kept");
  await browser.settle();
  browser.records.clear();
  await tab.refresh();
  expect(exported(tab).labs.cbd.work.files).toEqual(files("kept"));
});

test("a record that cannot be read is set aside, and goes into the export", async () => {
  const browser = new Browser();
  browser.records.set("work:cbd", { format: 99 });
  const tab = await browser.open();
  type(tab, "cbd", "new");
  await tab.refresh();
  expect(Object.values(exported(tab).unreadable)).toEqual(['{"format":99}']);
});

test("an import that stops at any point changes nothing, and a whole one keeps what it replaces", async () => {
  const browser = new Browser();
  const tab = await browser.open();
  type(tab, "cbd", "here");
  await browser.settle();
  const before = structuredClone(browser.records);
  const file = archive({ cbd: entry("cbd"), ntt: entry("ntt") });
  for (const writes of [0, 1, 2, 3]) {
    browser.writesLeft = writes;
    await expect(importWork(tab, file)).rejects.toThrow("nothing was imported");
  }
  browser.writesLeft = Number.POSITIVE_INFINITY;
  browser.room.records = 250;
  await expect(importWork(tab, file)).rejects.toThrow("no room");
  expect(browser.records).toEqual(before);
  expect([tab.labs(), code(tab, "cbd"), tab.history("cbd")]).toEqual([["cbd"], "here", []]);

  browser.room.records = Number.POSITIVE_INFINITY;
  await importWork(tab, file);
  expect([code(tab, "cbd"), ...versions(tab, "cbd")]).toEqual(["cbd", "here", "cbd earlier"]);
});

test("an import takes another student's code, and not their id or marks", async () => {
  const own = { student: "ab12", seed: "fall" };
  const other = { student: "cd34", seed: "fall" };
  const lastScore = { score: 100, max_score: 100 };
  const file = archive({
    cbd: entry("mine", { enrolment: own, lastScore }),
    ntt: entry("theirs", { enrolment: other, lastScore }),
  });
  expect([othersIn(file, own), othersIn(file)]).toEqual([[other], [own, other]]);
  const tab = await new Browser().open();
  await importWork(tab, file, own);
  expect(tab.load("cbd")).toEqual(file.labs.cbd.work);
  expect(tab.load("ntt")).toEqual({ format: 1, files: files("theirs") });
});

test("export, clear and import give everything back, and no tab writes cleared work again", async () => {
  const browser = new Browser();
  browser.items.set("pqlab:/spring/:work:cbd", "another site's");
  const tab = await browser.open();
  const other = await browser.open();
  tab.save("cbd", { files: files("é😀"), later: 7 });
  tab.remember("cbd", [version("older")]);
  tab.remember("ntt", [version("a history alone")]);
  expect(await tab.clear(() => false)).toBe(false);
  const asleep = await browser.open({ isAsleep: true });
  const file = exported(tab);

  expect(await tab.clear(() => true)).toBe(true);
  type(asleep, "cbd", `${code(asleep, "cbd")}!`);
  await browser.settle();
  expect([other.wasCleared(), asleep.wasCleared()]).toEqual([true, true]);
  expect([...browser.records.keys(), ...browser.items.values()]).toEqual([
    "cleared",
    "another site's",
  ]);

  const next = await browser.open();
  await importWork(next, file);
  expect({ ...exported(next), exported: file.exported }).toEqual(file);
});

test("an export gives up history, and never work, to stay within what Import takes", async () => {
  const tab = await new Browser().open();
  const history = Array.from({ length: 40 }, (_, at) => version(`${"格".repeat(6000)}${at}`, at));
  const labs = Array.from({ length: 30 }, (_, at) => [`lab${at}`, { ...entry("格"), history }]);
  await importWork(tab, archive(Object.fromEntries(labs)));
  const text = exportWork(tab);
  expect(Buffer.byteLength(text)).toBeLessThan(20 * 2 ** 20);
  const kept = Object.values(parseArchive(text, "work.json").labs);
  expect(kept.map(({ work, history }) => [work.files, history[0].at])).toEqual(
    Array(30).fill([files("格"), 39]),
  );
});

test("other code keeps the written answers", () => {
  const answers = (text) => ({ "answers.md": `# Answers\n${text}` });
  const mine = { ...files("mine"), ...answers("## why\nMine.\n## how\nSo.\n") };
  const theirs = { ...files("theirs"), ...answers("## why\nTheirs.\n## how\n\n") };
  expect(withAnswers(files("starter"), mine, {})).toEqual({ ...mine, ...files("starter") });
  expect(withAnswers(files("old"), files("old"), mine)).toEqual({ ...mine, ...files("old") });
  expect(withAnswers(theirs, theirs, mine)).toEqual({
    ...theirs,
    ...answers("## why\nTheirs.\n## how\nSo.\n"),
  });
});
