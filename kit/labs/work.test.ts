import { expect, test } from "vitest";
import { WorkStore } from "./work.ts";

function storeWith(items, site = "/fall/") {
  const storage = {
    getItem: (key) => items[key] ?? null,
    setItem: (key, value) => Object.assign(items, { [key]: value }),
  };
  return new WorkStore(() => storage, site);
}

test("format 1 opens, and saving keeps fields that it does not know", () => {
  const items = { "pqlab:/fall/:work:cbd": '{"format":1,"files":{"cbd.py":"old"},"later":7}' };
  expect(storeWith(items).load("cbd").files).toEqual({ "cbd.py": "old" });
  expect(storeWith(items, "/spring/").load("cbd")).toBeUndefined();
  storeWith(items).save("cbd", { files: { "cbd.py": "new" } });
  expect(storeWith(items).load("cbd")).toEqual({ format: 1, files: { "cbd.py": "new" }, later: 7 });
});

test("a record that cannot be read is kept aside", () => {
  const items = { "pqlab:/fall/:work:cbd": '{"format":99}' };
  expect(storeWith(items).save("cbd", { files: {} })).toBe(true);
  expect(Object.values(items)).toContain('{"format":99}');
});

test("forbidden storage is reported", () => {
  const store = new WorkStore(() => {
    throw new Error("SecurityError");
  }, "/");
  expect([store.load("cbd"), store.save("cbd", { files: {} })]).toEqual([undefined, false]);
});
