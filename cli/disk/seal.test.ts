import { createHash } from "node:crypto";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { STAMP } from "../../base/site-list.ts";
import { sealSite } from "./seal.ts";

function site(): string {
  const folder = mkdtempSync(join(tmpdir(), "pqlab-site-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, "labs"));
  writeFileSync(join(folder, "index.html"), "<head></head>é");
  writeFileSync(join(folder, "labs", "a.json"), "1");
  writeFileSync(join(folder, ".nojekyll"), "");
  return folder;
}

test("the list describes the files as they are served, and all three name one build", () => {
  const folder = site();
  const { build, files } = sealSite(folder);
  const read = (path) => readFileSync(join(folder, path));
  expect(Object.keys(files)).toEqual(["index.html", "labs/a.json"]);
  for (const [path, file] of Object.entries(files)) {
    const hash = createHash("sha256").update(read(path)).digest("hex");
    expect(file).toEqual({ hash, bytes: read(path).length });
  }
  expect(JSON.parse(read("files.json"))).toEqual({ build, files });
  expect(JSON.parse(read("build.json"))).toEqual({ build });
  expect(STAMP.exec(read("index.html"))[1]).toBe(build);
});

test("sealing again changes the build only if a file changed", () => {
  const folder = site();
  const first = sealSite(folder);
  expect(sealSite(folder)).toEqual(first);
  writeFileSync(join(folder, "labs", "a.json"), "2");
  expect(sealSite(folder).build).not.toBe(first.build);
});

test("a folder with no page is refused", () => {
  expect(() => sealSite(join(site(), "labs"))).toThrow("not a built site");
});
