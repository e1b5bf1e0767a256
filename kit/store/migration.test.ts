import { afterEach, expect, test, vi } from "vitest";
import { Browser } from "../../scripts/rigs/store.ts";
import { parseArchive } from "../work/archive.ts";
import { exportWork } from "./transfer.ts";

const files = (text) => ({ "a.py": text });
const work = (text, more = {}) => JSON.stringify({ format: 1, files: files(text), ...more });
const history = (...texts) =>
  JSON.stringify(texts.map((text, at) => ({ at: 100 - at, why: "Run", files: files(text) })));
const all = (tab, lab) => [tab.load(lab), ...tab.history(lab)].map((each) => each?.files["a.py"]);
const FORTY = Array.from({ length: 40 }, (_, at) => `run ${at}`);

const OLD = {
  "work:cbd": work("cbd", { beforeReset: files("reset away"), later: 7 }),
  "history:cbd": history(...FORTY),
  "work:ntt": '{"format":1,"files":{"a.py":"cut sho',
  "history:ntt": history("ntt run"),
  "work:ntt:unreadable:5": "set aside long ago",
};

function browserWith(items) {
  const browser = new Browser();
  const write = (name, text) => browser.items.set(`pqlab:/fall/:${name}`, text);
  for (const [name, text] of Object.entries(items)) write(name, text);
  const names = () => [...browser.items.keys()].map((key) => key.replace("pqlab:/fall/:", ""));
  return Object.assign(browser, { write, names });
}

function expectWhole(tab) {
  expect(all(tab, "cbd")).toEqual(["cbd", "reset away", ...FORTY]);
  expect(tab.load("cbd")).toEqual({ format: 1, files: files("cbd"), later: 7 });
  expect(all(tab, "ntt")).toEqual([undefined, "ntt run"]);
  const { unreadable, histories } = parseArchive(exportWork(tab), "work.json");
  expect(Object.values(unreadable).sort()).toEqual(["set aside long ago", OLD["work:ntt"]]);
  expect(Object.keys(histories)).toEqual(["ntt"]);
}

afterEach(() => vi.useRealTimers());

test.each([0, 1, 2, 3, 4])("a migration cut off after %i writes loses nothing", async (writes) => {
  const browser = browserWith(OLD);
  browser.writesLeft = writes;
  expectWhole(await browser.open());
  expect(browser.names()).toEqual(Object.keys(OLD));

  browser.writesLeft = Number.POSITIVE_INFINITY;
  await browser.open();
  expect(browser.names()).toEqual(["work:cbd"]);
  browser.items.clear();
  expectWhole(await browser.open());
});

test("with no room or no database, old work opens from where it is", async () => {
  const browser = browserWith(OLD);
  browser.isForbidden = true;
  expectWhole(await browser.open());
  browser.isForbidden = false;
  browser.room.records = 1000;
  await browser.open();
  expect([...browser.records.keys()]).toEqual(["work:cbd"]);
  expect(browser.names()).toEqual(Object.keys(OLD));
  expectWhole(await browser.open());
});

test("a record that was taken over never undoes later work, and goes after a week", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  const browser = browserWith({ "work:cbd": work("old") });
  (await browser.open()).save("cbd", { files: files("new") });
  await browser.settle();
  expect(all(await browser.open(), "cbd")).toEqual(["new"]);
  expect(browser.names()).toEqual(["work:cbd"]);
  vi.setSystemTime(Date.now() + 8 * 24 * 3_600_000);
  expect(all(await browser.open(), "cbd")).toEqual(["new"]);
  expect(browser.names()).toEqual([]);
});

test("a tab of the old release may go on writing", async () => {
  const browser = browserWith({ "work:cbd": work("one"), "history:cbd": history("first run") });
  const tab = await browser.open();
  async function oldTabWrites(name, text) {
    browser.write(name, text);
    await tab.refresh();
    return all(tab, "cbd");
  }
  expect(await oldTabWrites("work:cbd", work("two"))).toEqual(["two", "first run"]);
  expect(await oldTabWrites("history:cbd", history("two"))).toEqual(["two", "two", "first run"]);

  tab.save("cbd", { files: files("typed here") });
  await browser.settle();
  const wasRun = work("two", { lastScore: { score: 1, max_score: 2 } });
  expect((await oldTabWrites("work:cbd", wasRun))[0]).toBe("typed here");
  expect((await oldTabWrites("work:cbd", work("three"))).slice(0, 2)).toEqual([
    "three",
    "typed here",
  ]);
});

test("clearing removes what the old release left", async () => {
  const browser = browserWith(OLD);
  await (await browser.open()).clear(() => true);
  expect([browser.names(), (await browser.open()).labs()]).toEqual([[], []]);
});
