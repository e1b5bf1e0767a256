// Each lab's time from an edit of its solution to a verdict, with the tools already loaded.

import type { Files } from "../../base/files.ts";
import type { Outcome } from "../../cli/context.ts";
import { labIds, readLabFiles } from "../../cli/disk/labs.ts";
import { nodePlatform } from "../../cli/platform/platform.ts";
import { columns } from "../../cli/print.ts";
import { Grader } from "../../kit/grading/grader.ts";
import { MAX_CYCLES } from "../../kit/grading/trials.ts";
import { WorkedLab } from "../../kit/lab/worked.ts";
import { Python } from "../../wasm/python/python.ts";
import { buildCocotb } from "../build/cocotb.ts";
import { machine, toThree } from "./statistics.ts";

/** Every line moves, so that no compiled design is used twice. */
const edited = (files: Files): Files =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [name, `\n${text}`]));

export async function benchLabs(): Promise<Outcome> {
  await buildCocotb();
  const python = new Python(nodePlatform);
  const grader = new Grader(nodePlatform, python);
  const worked = labIds().map((id) => new WorkedLab(id, readLabFiles(id)));
  const labs: { lab: string; seconds: number; cycles: number }[] = [];
  const warm = new Set<string>();
  try {
    for (const { lab, solution } of worked.sort((a, b) => a.lab.order - b.lab.order)) {
      console.error(`… ${lab.id}`);
      if (!warm.has(lab.language)) await grader.grade(lab, solution);
      warm.add(lab.language);
      const began = performance.now();
      const { score, max_score, cycles } = await grader.grade(lab, edited(solution));
      if (score !== max_score) throw new Error(`the solution of ${lab.id} scored ${score}`);
      labs.push({ lab: lab.id, seconds: toThree((performance.now() - began) / 1000), cycles });
    }
  } finally {
    grader.release();
    python.stop();
  }
  const rows = labs.map(({ lab, seconds, cycles }) => [
    lab,
    seconds.toFixed(1),
    cycles.toLocaleString("en"),
  ]);
  return {
    ok: labs.every(({ cycles }) => cycles <= MAX_CYCLES),
    json: { machine, labs },
    text: [machine, ...columns([["lab", "seconds", "cycles from Python"], ...rows])].join("\n"),
  };
}
