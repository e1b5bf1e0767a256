import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { NotGraded } from "../base/errors.ts";
import { filesUnder } from "../base/files.ts";
import { readLab, readLabFiles } from "../cli/disk/labs.ts";
import { autograde } from "../cli/gradescope/autograde.ts";
import { PINS } from "../cli/gradescope/bundle.ts";
import { resultsOf } from "../cli/gradescope/results.ts";
import { nodePlatform } from "../cli/platform/platform.ts";
import { seedFor } from "../kit/course/secret.ts";
import { checkResult } from "../kit/grading/verdict.ts";
import { withPrivateChecks } from "../kit/lab/private.ts";
import { zipOf } from "../scripts/rigs/class.ts";
import { Autograder, METADATA } from "../scripts/rigs/gradescope.ts";

const GOOD = filesUnder(readLabFiles("cbd"), "solution");
const BROKEN = [
  ["an empty upload", {}, "it is empty"],
  ["a PDF", { "report.pdf": Buffer.from("%PDF-1.7\n\0\xff\xfe", "latin1") }, "no source for cbd"],
  ["a cut-off zip", { "work.zip": zipOf(GOOD).subarray(0, 60) }, "cut short"],
  ["a cut-off export", { "work.json": '{"kind":"pqlab-work","format":1,"la' }, "not graded"],
] as const;
const sum = (tests, key) => tests.reduce((total, each) => total + each[key], 0);

describe("in this process", () => {
  const autograder = new Autograder();
  const source = (name) => join(autograder.root, "source", name);
  // No script opens the packed file here, so any file will do.
  const unpack = (more?) => autograder.unpack("cbd", import.meta.filename, more);
  const results = join(autograder.root, "results", "results.json");
  async function graded(files, platform = nodePlatform) {
    autograder.submit(files);
    await autograde(platform, autograder.root);
    return autograder.results;
  }
  beforeAll(() => unpack());
  afterAll(() => autograder.remove());

  test("the scripts are executable, and name no host", () => {
    for (const name of ["setup.sh", "run_autograder"]) {
      expect(statSync(source(name)).mode & 0o777).toBe(0o755);
      expect(readFileSync(source(name), "utf8")).not.toMatch(/\r|https?:|registry/);
    }
    const tools = readFileSync(
      join(import.meta.dirname, "..", "scripts", "setup", "tools.mjs"),
      "utf8",
    );
    for (const pin of Object.values(PINS)) expect(tools).toContain(`"${pin}"`);
    expect(readFileSync(source("settings.json"), "utf8")).not.toContain('"solution/');
  });

  test("run_autograder leaves no score if set-up never ran", () => {
    autograder.submit(GOOD);
    expect(() => autograder.run()).toThrow();
    expect(existsSync(results)).toBe(false);
  });

  test("a right answer gets the assignment's total, on the student's own seed", async () => {
    const { score, tests, output, leaderboard } = await graded({ "work.zip": zipOf(GOOD) });
    expect([score, leaderboard]).toEqual([20, []]);
    expect(sum(tests, "max_score")).toBeCloseTo(20);
    const secret = readFileSync(source("course.secret"), "utf8").trim();
    expect(output).toContain(seedFor(secret, "cbd", "101", "55 2027-01-29"));
    autograder.submit(GOOD, { ...METADATA, id: 56 });
    const again = await autograde(nodePlatform, autograder.root);
    expect(again.output).toContain(seedFor(secret, "cbd", "101", "56 2027-01-29"));
  });

  test("a private check shows no input, even to code that prints it", async () => {
    const kept = readFileSync(source("settings.json"), "utf8");
    const settings = JSON.parse(kept);
    const files = withPrivateChecks({
      ...settings.files,
      "private/checks.toml": '[[checks]]\nid = "unseen"\nname = "unseen"\npoints = 100\n',
      "private/checks.py":
        'async def unseen(student, rng):\n    await student.expect(CBD, [(2, b"\\xbe\\xef" * 64)])\n',
    });
    writeFileSync(source("settings.json"), JSON.stringify({ ...settings, files }));
    const results = await graded({
      "cbd.py": "def sample_cbd(eta, data):\n    print(data.hex())\n",
    });
    writeFileSync(source("settings.json"), kept);
    expect(results.tests[0].output).toContain("Input: sample_cbd(");
    expect(results.tests.at(-1).output).toBe("Failed. This check’s inputs are private.");
    expect(results.output).not.toContain("printed");
  });

  test.each(BROKEN)("%s is told why it has no marks", async (_, files, cause) => {
    const { score, output } = await graded(files);
    expect([score, output]).toEqual([0, expect.stringContaining(cause)]);
  });

  /** The student's interpreter dies as it starts, the first `deaths` times. */
  function failing(deaths) {
    let left = deaths;
    return {
      ...nodePlatform,
      startWorker(kind) {
        // The container may be killed at any moment, so there is no score to find before the end.
        expect(existsSync(results)).toBe(false);
        const worker = nodePlatform.startWorker(kind);
        if (kind === "sandbox" && left-- > 0) worker.kill();
        return worker;
      },
    };
  }

  test("a run that was not graded is tried again, and leaves no score if that fails too", async () => {
    expect((await graded(GOOD, failing(1))).score).toBe(20);
    await expect(autograde(failing(2), autograder.root)).rejects.toThrow(NotGraded);
    expect(existsSync(results)).toBe(false);
  });

  test("students' code cannot open the secret, and what it prints is text", async () => {
    const path = JSON.stringify(source("course.secret"));
    const code = `def sample_cbd(eta, data):\n    print("<b>\\x1b")\n    raise ValueError(open(${path}).read())\n`;
    const results = await graded({ "cbd.py": code });
    expect(results.tests[0].output).toContain("FileNotFoundError");
    expect(results).toMatchObject({ output_format: "text", test_output_format: "text" });
    expect(results.output).toContain("<b>�");
  });

  test("the variant is the student's, and --points sets the total", async () => {
    const course = join(autograder.root, "course.toml");
    writeFileSync(course, 'title = "T"\nvariant_seed = "fall"\n[[labs]]\nid = "cbd"\n');
    await unpack({ course, points: "7" });
    const { score, tests, output } = await graded(GOOD);
    expect(output).toContain("the variant of 101");
    expect(sum(tests, "max_score")).toBeCloseTo(7);
    expect(score).toBeLessThan(7);
  });

  test("a failure of ours leaves no score", async () => {
    writeFileSync(source("settings.json"), "{");
    await expect(graded(GOOD)).rejects.toThrow(NotGraded);
    expect(existsSync(results)).toBe(false);
  });
});

test("a measured design is ranked", () => {
  const lab = readLab("ntt-fast");
  const done = lab.checks.map((check) => ({
    ...checkResult(check, null),
    cycles: 1012,
  }));
  expect(resultsOf(lab, done, "", 1 / 4)).toMatchObject({
    score: 0.25,
    leaderboard: [{ name: "Cycles", value: 1012, order: "asc" }],
  });
});

describe("through its two scripts", () => {
  const autograder = new Autograder();
  beforeAll(async () => {
    await (await import("../scripts/build/site.ts")).buildSite();
    await autograder.unpack("cbd", await (await import("../scripts/pack.ts")).pack());
    autograder.setUp();
  }, 900_000);
  afterAll(() => autograder.remove());

  test("a right answer gets full marks", () => {
    autograder.submit(GOOD);
    expect(autograder.run().score).toBe(20);
  });

  test.each(BROKEN)("%s is told why it has no marks", (_, files, cause) => {
    autograder.submit(files);
    expect(autograder.run()).toMatchObject({ score: 0, output: expect.stringContaining(cause) });
  });
});
