// staff/ was written by pqlab at fb41def: a course, an instructor's own lab, and its results folder.
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { readCourse } from "../../cli/disk/course.ts";

const TASKS = join(import.meta.dirname, "..", "..", "scripts", "tasks.ts");
const cwd = mkdtempSync(join(tmpdir(), "pqlab-test-"));
cpSync(join(import.meta.dirname, "staff"), cwd, { recursive: true });
renameSync(join(cwd, "secret.txt"), join(cwd, "course.secret"));
afterAll(() => rmSync(cwd, { recursive: true }));

const read = (path) => readFileSync(join(cwd, path), "utf8");

function pqlab(line) {
  const args = [TASKS, "pqlab", ...line.split(" "), "--json"];
  const { status, stdout } = spawnSync(process.execPath, args, { cwd, encoding: "utf8" });
  return { status, ...JSON.parse(stdout) };
}

test("its course file keeps every setting", () => {
  expect(readCourse(join(cwd, "course.toml")).course).toMatchObject({
    title: "ECE 699",
    site: "https://example.edu/pqlab/",
    board: "basys3",
    variant_seed: "fall27",
    id_column: "SIS Login ID",
    virtual_checkoffs: true,
    late: { percent_per_day: 10, grace_minutes: 15, max_days: 5 },
    labs: [
      { id: "montgomery", weight: 2, due: "2027-01-29T23:59", checkoff: 10, variants: true },
      {
        id: "own-cbd",
        folder: "own-cbd",
        column: "Lab 1",
        due: "2027-01-22T23:59",
        variants: false,
      },
    ],
  });
});

test("its results folder is regraded to the same grades, with its adjustments and seeds", () => {
  const adjustments = read("results/adjustments.csv");
  const [seed] = /--seed \w+/.exec(read("results/feedback/102.html"));
  const replay = pqlab(`grade own-cbd results/submissions/102.json --course course.toml ${seed}`);
  expect(replay).toMatchObject({ status: 0, score: 100 });

  const grade = "class grade uploads --lab own-cbd --course course.toml --out results --jobs 1";
  expect(pqlab(`${grade} --gradebook results/gradebook.csv`).error).toContain(
    "the LMS’s own export",
  );
  expect(
    pqlab("class grade uploads --lab cbd --gradebook export.csv --out results").error,
  ).toContain("give that course with --course");
  const result = pqlab(`${grade} --gradebook export.csv`);
  // Its marks were limited by a clock, so none is used again.
  expect(result).toMatchObject({ status: 0, changed: [], reused: 0, exported: 3 });
  expect(result.scores.map((score) => score.grade)).toEqual([20, 16, 12.5]);
  expect(read("results/adjustments.csv")).toBe(adjustments);
  expect(read("results/feedback/102.html")).toContain(seed);
});
