// g++ and AMD's own headers: what a piece of C++ is taken to mean.
import { execFile } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { amdHeaders, nativeEnvironment } from "../../../scripts/setup/tools.mjs";

/** Writes the files to a new folder, runs each command there, and gives the last one's output. */
export async function runInFolder(
  files: Record<string, string>,
  commands: [program: string, ...args: string[]][],
  env?: NodeJS.ProcessEnv,
): Promise<string> {
  const cwd = await mkdtemp(join(tmpdir(), "pqlab-"));
  try {
    for (const [name, text] of Object.entries(files)) await writeFile(join(cwd, name), text);
    let output = "";
    for (const [program, ...args] of commands) {
      const options = { cwd, env, maxBuffer: 2 ** 26, timeout: 170_000 };
      output = (await promisify(execFile)(program, args, options)).stdout;
    }
    return output;
  } finally {
    await rm(cwd, { recursive: true });
  }
}

/** The lines that a program prints after `= `. AMD's headers print warnings among them. */
export async function runNatively(source: string): Promise<string[]> {
  const include = `-I${await amdHeaders()}`;
  const output = await runInFolder(
    { "main.cpp": source },
    [["g++", "-std=c++17", "-w", "-pipe", include, "main.cpp", "-o", "main"], ["./main"]],
    await nativeEnvironment(),
  );
  return [...output.matchAll(/^= (.*)$/gm)].map(([, line]) => line ?? "");
}
