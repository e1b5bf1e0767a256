// An instructor's own lab, from its scaffold to a course's site and a graded class.
import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  globSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, expect, test } from "vitest";
import { labIds, readLabFiles } from "../../cli/disk/labs.ts";
import { WorkedLab } from "../../kit/lab/worked.ts";
import { canvasBook, canvasImport, zipOf } from "../../scripts/rigs/class.ts";

const ROOT = join(import.meta.dirname, "..", "..");
const scratch = mkdtempSync(join(tmpdir(), "pqlab-test-"));
afterAll(() => rmSync(scratch, { recursive: true }));

const read = (path) => readFileSync(join(scratch, path), "utf8");
function write(path, content) {
  mkdirSync(dirname(join(scratch, path)), { recursive: true });
  writeFileSync(join(scratch, path), content);
}

const start = (line, env = {}) =>
  spawn(
    process.execPath,
    [join(ROOT, "scripts", "tasks.ts"), "pqlab", ...line.split(" "), "--json"],
    { cwd: scratch, env: { ...process.env, ...env } },
  );

async function pqlab(line, env?) {
  const child = start(line, env);
  child.stderr.resume();
  const [output, [status]] = await Promise.all([text(child.stdout), once(child, "exit")]);
  return { status, ...JSON.parse(output) };
}

const PRIVATE_CHECK = `
@cocotb.test()
async def unannounced(dut: Any) -> None:
    await expect_combinational(dut, REDUCER, [(7654321,)])
`;
const SECRET = "kept-from-every-student";

test("a scaffold is validated, and a mistake in it is named with its line", async () => {
  expect((await pqlab("lab new mine --like barrett")).status).toBe(0);
  expect((await pqlab("lab new mine")).error).toContain("is there already");
  const settings = read("mine/lab.toml");
  write("mine/lab.toml", settings.replace("title =", "titel ="));
  expect((await pqlab("lab check mine")).error).toContain(
    "mine/lab.toml:2: there is no setting titel",
  );
  write("mine/lab.toml", settings);
  write("mine/private/checks.py", PRIVATE_CHECK);
  write(
    "mine/private/checks.toml",
    '[[checks]]\nid = "unannounced"\nname = "unannounced"\npoints = 100\n',
  );
  write(
    "mine/wrong/answers.toml",
    read("mine/wrong/answers.toml").replace(/^score = \d+/m, "score = 99"),
  );
  const { status, trials } = await pqlab("lab check mine");
  expect([status, trials.filter(({ passed }) => !passed)]).toEqual([
    1,
    [
      {
        name: expect.stringMatching(/answers\.toml:\d+$/),
        passed: false,
        problems: [expect.stringContaining("not 99")],
      },
    ],
  ]);
  expect(trials.at(-1).name).toContain("with its private checks");
});

test("a course's site has its labs in order, and nothing private", async () => {
  await pqlab("course new");
  const own = '[[labs]]\nid = "mine"\nfolder = "mine"\nvariants = false\n\n[[labs]]';
  write("course.toml", read("course.toml").replace("[[labs]]", own));
  write("course.secret", SECRET);
  const distWrittenAt = () => statSync(join(ROOT, "dist", "index.html")).mtimeMs;
  const before = distWrittenAt();
  const { labs } = await pqlab("course build --out site", { PQLAB_SITE_IS_BUILT: "" });
  expect(distWrittenAt(), "dist/ is left alone").toBe(before);
  expect([labs.slice(0, 2), labs.length]).toEqual([["mine", "start"], labIds().length + 1]);
  expect(
    JSON.parse(read("site/labs.json"))
      .slice(0, 2)
      .map(({ varies }) => varies),
  ).toEqual([false, true]);

  // Without blanks and escapes, a file is found in JSON and in a bundle too.
  const bare = (source) =>
    source.replace(/\s*(#|\/\/) variant: \w+/g, "").replace(/\\+[nt]|[\s\\"'`]/g, "");
  const paths = globSync("site/**/*.{json,js,html,md,py,sv,toml,secret}", { cwd: scratch });
  const site = bare(
    paths
      .filter((path) => statSync(join(scratch, path)).isFile())
      .map((path) => read(path).replace(/ *(#|\/\/) variant: \w+/g, ""))
      .join(),
  );
  const solutions = labIds().flatMap((id) =>
    Object.values(new WorkedLab(id, readLabFiles(id)).solution),
  );
  expect(site.includes(bare(read("mine/starter/barrett_reduce.sv")))).toBe(true);
  expect(
    [...solutions, PRIVATE_CHECK, "unannounced", SECRET].filter((each) =>
      site.includes(bare(each)),
    ),
  ).toEqual([]);
  expect((await pqlab("course build --out mine")).error).toContain("has other files in it");
});

test("a run that is killed resumes, with the private checks", async () => {
  const design = read("mine/solution/barrett_reduce.sv");
  const uploads = Array.from({ length: 8 }, (_, at) => [
    `s_${101 + at}_1_a.sv`,
    `${design}// ${at}`,
  ]);
  write("uploads.zip", zipOf(Object.fromEntries(uploads)));
  write("book.csv", canvasBook(8));
  const line =
    "class grade uploads.zip --lab mine --course course.toml --gradebook book.csv --column 12 --out out --jobs 1";
  const child = start(line);
  child.stderr.on("data", (said) => /Graded [1-7] of/.test(said) && child.kill("SIGKILL"));
  await once(child, "exit");
  const result = await pqlab(line);
  expect(result).toMatchObject({ status: 0, graded: 8 });
  expect(result.problems.map(({ kind }) => kind)).toEqual(Array(7).fill("identical"));
  expect(result.reused).toBeGreaterThan(0);
  expect(result.checks).toContainEqual({ name: "unannounced", passed: 8, of: 8 });
  expect(read("out/gradebook.csv")).toBe(
    canvasImport(Object.fromEntries(uploads.map((_, at) => [101 + at, "20.00"]))),
  );
  expect(read("course.secret")).toBe(SECRET);
});
