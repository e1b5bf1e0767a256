import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { readLabFiles, readLabFolder } from "../../cli/disk/labs.ts";
import { WorkedLab } from "../lab/worked.ts";
import { omissions } from "./omissions.ts";

const of = (files) => omissions(new WorkedLab("mine", files), files);

test.each([
  [
    "lab.toml",
    '["reduction"]',
    '["reductions"]',
    /^lab.toml:\d+: there is no chapter “reductions”/,
  ],
  ["lab.toml", 'r_o = "out 12"', 'r_o = "out 13"', /a reducer needs the output r_o, of width 12/],
  ["handout.md", "## The idea", "![A figure](idea.png)", /has no image idea.png$/],
])("a mistake in %s is named: %s as %s", (path, from, to, problem) => {
  const files = readLabFiles("barrett");
  expect(of({ ...files, [path]: files[path].replace(from, to) })).toEqual([
    expect.stringMatching(problem),
  ]);
});

test("an image that is in the folder goes into the handout", () => {
  const folder = mkdtempSync(join(tmpdir(), "pqlab-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  cpSync(join(import.meta.dirname, "../../labs/barrett"), folder, { recursive: true });
  writeFileSync(join(folder, "handout.md"), "![A dot](dot.svg)");
  writeFileSync(join(folder, "dot.svg"), "<svg/>");
  const files = readLabFolder(folder);
  expect([files["handout.md"], of(files)]).toEqual([
    "![A dot](data:image/svg+xml;base64,PHN2Zy8+)",
    [],
  ]);
});
