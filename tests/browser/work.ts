// What the tests of saved work share.
import { readFileSync } from "node:fs";
import { button } from "./site.ts";

export const formatOne = (name) =>
  readFileSync(new URL(`../format-1/student/${name}`, import.meta.url), "utf8");

export async function exported(page, name = "Export") {
  const saving = page.waitForEvent("download");
  await button(page, name).click();
  return readFileSync(await (await saving).path(), "utf8");
}

export const importFile = (page, text) =>
  page
    .getByLabel("Import")
    .setInputFiles({ name: "work.json", mimeType: "text/plain", buffer: Buffer.from(text) });

export const card = (page, id) => page.locator(`.card[href="#/labs/${id}"]`);

/** The names of the site's keys in localStorage. */
export const localNames = (page) =>
  page.evaluate(() => Object.keys(localStorage).map((key) => key.replace("pqlab:/fall/:", "")));

/** Everything in the site's database, as text. */
export const databaseText = (page) =>
  page.evaluate(async () => {
    const resultOf = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const database = await resultOf(indexedDB.open("pqlab:/fall/:work"));
    const records = await resultOf(database.transaction("records").objectStore("records").getAll());
    database.close();
    return JSON.stringify(records);
  });
