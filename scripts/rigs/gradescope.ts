// Gradescope's folders, in a temporary one, for the tests and the benchmark.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gradescopeCommand } from "../../cli/commands/class-gradescope.ts";
import type { Results } from "../../cli/gradescope/results.ts";

export const METADATA = {
  id: 55,
  created_at: "2027-01-29",
  assignment: { total_points: "20.0" },
  users: [{ id: 7, email: "s101@example.edu", sid: "101", name: "Student 101" }],
};

export class Autograder {
  readonly root = mkdtempSync(join(tmpdir(), "pqlab autograder "));
  readonly script = join(this.root, "run_autograder");

  /** Writes the zip, and unpacks it as the image's build does. */
  async unpack(lab: string, packed: string, more: { course?: string; points?: string } = {}) {
    const out = join(this.root, "autograder.zip");
    const source = join(this.root, "source");
    await gradescopeCommand({ packed: async () => packed }, { lab, out, id: "sid", ...more });
    rmSync(source, { recursive: true, force: true });
    execFileSync("unzip", ["-q", out, "-d", source]);
    copyFileSync(join(source, "run_autograder"), this.script);
  }

  setUp(): void {
    execFileSync(join(this.root, "source", "setup.sh"), { cwd: tmpdir(), stdio: "pipe" });
  }

  submit(files: Record<string, string | Uint8Array>, metadata: object = METADATA): void {
    for (const name of ["submission", "results"])
      rmSync(join(this.root, name), { recursive: true, force: true });
    mkdirSync(join(this.root, "submission"));
    for (const [name, content] of Object.entries(files))
      writeFileSync(join(this.root, "submission", name), content);
    writeFileSync(join(this.root, "submission_metadata.json"), JSON.stringify(metadata));
  }

  /** With none of this machine's settings, as in a container. */
  run(env: Record<string, string> = {}): Results {
    execFileSync(this.script, { env: { PATH: "/usr/bin:/bin", ...env }, stdio: "pipe" });
    return this.results;
  }

  get results(): Results {
    return JSON.parse(readFileSync(join(this.root, "results", "results.json"), "utf8"));
  }

  remove(): void {
    rmSync(this.root, { recursive: true });
  }
}
