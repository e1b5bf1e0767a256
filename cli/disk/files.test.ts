import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";

test("a write that runs out of room fails, and the file keeps what it held", () => {
  const folder = mkdtempSync(join(tmpdir(), "pqlab-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "list.csv"), "before");
  const script = `import { replaceFile } from "${new URL("files.ts", import.meta.url)}";
    replaceFile("list.csv", "x".repeat(100_000));`;
  // A limit on a file's size cuts a write short, as a full disk does.
  const limited = [
    "-c",
    'ulimit -f 4 && exec "$0" --input-type=module -e "$1"',
    process.execPath,
    script,
  ];
  const { stderr } = spawnSync("sh", limited, { cwd: folder, encoding: "utf8" });
  expect(stderr).toContain("cannot write list.csv: EFBIG");
  expect(readFileSync(join(folder, "list.csv"), "utf8")).toBe("before");
  expect(readdirSync(folder)).toEqual(["list.csv"]);
});
