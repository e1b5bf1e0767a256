// The memory that run_autograder needs, from the packed file and in Gradescope's folders.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { InputError } from "../../base/errors.ts";
import { filesUnder } from "../../base/files.ts";
import type { Outcome } from "../../cli/context.ts";
import { readLabFiles } from "../../cli/disk/labs.ts";
import { columns } from "../../cli/print.ts";
import { Autograder, METADATA } from "../rigs/gradescope.ts";
import { treeMegabytes } from "./memory.ts";

const DEFAULT_MEGABYTES = 768;
const LABS = ["cbd", "montgomery", "keccak-round", "find-the-bugs", "ntt-fast", "hls-ntt"];
const SAMPLE_MILLISECONDS = 20;

async function measure(autograder: Autograder, lab: string) {
  autograder.submit(filesUnder(readLabFiles(lab), "solution"));
  const started = performance.now();
  const run = spawn(autograder.script, { stdio: "ignore" });
  let megabytes = 0;
  const sampler = setInterval(() => {
    megabytes = Math.max(megabytes, Math.round(treeMegabytes(run.pid ?? 0)));
  }, SAMPLE_MILLISECONDS);
  await once(run, "exit").finally(() => clearInterval(sampler));
  const { score, leaderboard } = autograder.results;
  const seconds = Math.round((performance.now() - started) / 1000);
  return { lab, megabytes, seconds, score, leaderboard };
}

export async function benchGradescope(packed: () => Promise<string>): Promise<Outcome> {
  if (process.platform !== "linux") throw new InputError("this benchmark needs Linux");
  const labs = process.env.PQLAB_LABS?.split(",") ?? LABS;
  const file = await packed();
  const autograder = new Autograder();
  const rows: Awaited<ReturnType<typeof measure>>[] = [];
  try {
    for (const lab of labs) {
      await autograder.unpack(lab, file);
      if (!rows.length) autograder.setUp();
      const row = await measure(autograder, lab);
      console.error(`… ${lab}: ${row.megabytes} MB`);
      rows.push(row);
    }
  } finally {
    autograder.remove();
  }
  const ok = rows.every(
    ({ score, megabytes }) =>
      score === Number(METADATA.assignment.total_points) && megabytes < DEFAULT_MEGABYTES,
  );
  const table = columns([
    ["Lab", "Peak MB", "Seconds", "Score of 20"],
    ...rows.map(({ lab, megabytes, seconds, score }) =>
      [lab, megabytes, seconds, score].map(String),
    ),
  ]);
  return { ok, json: { limit_megabytes: DEFAULT_MEGABYTES, rows }, text: table.join("\n") };
}
