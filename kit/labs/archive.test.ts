import fc from "fast-check";
import { deflateSync } from "fflate";
import { expect, test } from "vitest";
import { exportWork, importWork, parseArchive } from "./archive.ts";
import { MAX_HISTORY_CHARACTERS, MAX_VERSIONS, tidied } from "./history.ts";
import { packFiles, unpackFiles } from "./link.ts";
import { WorkStore } from "./work.ts";

function storeOn(items = new Map(), site = "/fall/", room = Number.POSITIVE_INFINITY) {
  const storage = {
    get length() {
      return items.size;
    },
    key: (at) => [...items.keys()][at],
    getItem: (key) => items.get(key) ?? null,
    removeItem: (key) => items.delete(key),
    setItem(key, value) {
      if (value.length > room) throw new Error("full");
      items.set(key, value);
    },
  };
  return new WorkStore(() => storage, site);
}

const anyFiles = fc.dictionary(
  fc.stringMatching(/^[a-z]{1,8}\.sv$/),
  fc.string({ unit: "grapheme" }),
  { noNullPrototype: true },
);
const version = (at, why, text) => ({ at, why, files: { "a.sv": text } });

/** As format 1 was first written. Every later release must open it. */
const FORMAT_1 = `{"kind":"pqlab-work","format":1,"pqlab":"0.1.0","exported":"2026-12-25T12:00:00.000Z","labs":{
  "cbd":{"work":{"format":1,"files":{"cbd.py":"new"},"lastScore":{"score":30,"max_score":100},"labVersion":"0a1b2c3d"},
  "history":[{"at":1000,"why":"Run","files":{"cbd.py":"old"}}]}}}`;

test("an import keeps what it replaces, and brings its history", () => {
  const store = storeOn();
  store.save("cbd", { files: { "cbd.py": "here" } });
  importWork(store, parseArchive(FORMAT_1, "work.json"));
  expect(store.load("cbd")).toMatchObject({
    files: { "cbd.py": "new" },
    labVersion: "0a1b2c3d",
    lastScore: { score: 30 },
  });
  expect(store.history("cbd").map(({ files }) => files["cbd.py"])).toEqual(["here", "old"]);
});

test("export, clear and import give everything back, and leave another site alone", () => {
  const roundTrip = (files, older) => {
    const items = new Map();
    const [store, other] = [storeOn(items), storeOn(items, "/spring/")];
    store.save("ntt", { files, later: 7 });
    store.remember("ntt", [{ at: 1, why: "Run", files: older }]);
    other.save("ntt", { files: older });
    const [before, text] = [new Map(items), exportWork(store)];
    store.clear();
    expect([...items.keys()]).toEqual(["pqlab:/spring/:work:ntt"]);
    importWork(store, parseArchive(text, "work.json"));
    for (const [key, value] of before)
      expect(JSON.parse(items.get(key))).toEqual(JSON.parse(value));
    expect(unpackFiles(packFiles(files))).toEqual(files);
  };
  fc.assert(fc.property(anyFiles, anyFiles, roundTrip), { seed: 203 });
});

test("with storage full, an export holds the open work, and an import changes nothing", () => {
  const store = storeOn(new Map(), "/", 60);
  store.save("cbd", { files: { "cbd.py": "x" } });
  const open = { format: 1, files: { "cbd.py": "x".repeat(100) } };
  expect(parseArchive(exportWork(store, { cbd: open }), "w").labs.cbd.work).toEqual(open);
  expect(() => importWork(store, parseArchive(FORMAT_1, "w"))).toThrow("no room");
  expect(store.load("cbd").files).toEqual({ "cbd.py": "x" });
});

test.each([
  ['{"files":{}}', "not a file that pqlab exported"],
  [FORMAT_1.slice(0, 150), "cut short"],
  [FORMAT_1.replace('"format":1', '"format":2'), "newer pqlab"],
  [FORMAT_1.replace('"new"', "5"), "damaged at labs.cbd.work.files.cbd.py"],
])("a bad file is refused: %#", (text, message) => {
  expect(() => parseArchive(text, "w.json")).toThrow(message);
});

test("a link that is cut short, or a bomb, is refused", () => {
  const bomb = deflateSync(new TextEncoder().encode(JSON.stringify({ a: "x".repeat(2e7) })));
  for (const text of [
    packFiles({ "a.sv": "module a; endmodule" }).slice(0, -6),
    Buffer.from(bomb).toString("base64url"),
    "%",
  ])
    expect(() => unpackFiles(text)).toThrow("damaged or cut short");
});

test("a history drops runs before it drops a copy of overwritten work", () => {
  const runs = (text) => Array.from({ length: 100 }, (_, at) => version(10 + at, "Run", text + at));
  const kept = version(1, "Before a reset", "precious");
  expect(tidied([...runs(""), kept])).toHaveLength(MAX_VERSIONS);
  const large = tidied([...runs("x".repeat(20_000)), kept]);
  expect([large[0].at, large.at(-1)]).toEqual([109, kept]);
  expect(JSON.stringify(large).length).toBeLessThanOrEqual(MAX_HISTORY_CHARACTERS);
});
