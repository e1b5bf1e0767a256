// `pqlab class grade` on classes of two sizes, against native Verilator with cocotb on as many cores.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { sumBy } from "es-toolkit";
import type { Files } from "../../base/files.ts";
import type { Outcome } from "../../cli/context.ts";
import { readLabFiles } from "../../cli/disk/labs.ts";
import { WorkedLab } from "../../kit/lab/worked.ts";
import { buildCocotb } from "../build/cocotb.ts";
import { canvasBook, zipOf } from "../rigs/class.ts";
import { nativeVerdict } from "../rigs/native.ts";
import { ROOT } from "../setup/paths.mjs";
import { machine, toThree } from "./statistics.ts";

const LAB = "montgomery";
const CLASS = 120;
const LARGE_CLASS = 1200;
const PEER_ROUNDS = 4;
const TARGETS = { overPeer: 1 / 5, largeOverSmall: 11, memoryGrowth: 1.25 };

const worked = new WorkedLab(LAB, readLabFiles(LAB));
const ANSWERS = [
  ...worked.wrongAnswers.map((wrong) => worked.filesOf(wrong)),
  ...worked.wrongAnswers.map(() => worked.solution),
];

/** Half are right, and half are known wrong answers. No two are the same design. */
function submission(student: number): Files {
  const wire = `  wire [31:0] student = ${student};\nendmodule`;
  const files = Object.entries(ANSWERS[student % ANSWERS.length] ?? {});
  return Object.fromEntries(files.map(([name, text]) => [name, text.replace("endmodule", wire)]));
}

/** Verilog is graded in threads, so the one process's high-water mark is the run's. */
const REPORT_PEAK = `data:text/javascript,process.on("exit",()=>console.error("peak",process.resourceUsage().maxRSS))`;

function gradeClassOf(size: number, scratch: string) {
  console.error(`… Grading ${size} submissions`);
  const folder = mkdtempSync(join(scratch, "class"));
  const uploads = Array.from({ length: size }, (_, at) =>
    Object.entries(submission(at)).map(([name, text]) => [
      `student_${101 + at}_${at}_${name}`,
      text,
    ]),
  );
  writeFileSync(join(folder, "uploads.zip"), zipOf(Object.fromEntries(uploads.flat())));
  writeFileSync(join(folder, "book.csv"), canvasBook(size));
  const command = `pqlab class grade uploads.zip --lab ${LAB} --gradebook book.csv --out out --json`;
  const began = performance.now();
  const { stdout, stderr } = spawnSync(
    process.execPath,
    ["--import", REPORT_PEAK, join(ROOT, "scripts", "tasks.ts"), ...command.split(" ")],
    {
      cwd: folder,
      encoding: "utf8",
      maxBuffer: 2 ** 28,
      env: { ...process.env, INIT_CWD: folder },
    },
  );
  const seconds = toThree((performance.now() - began) / 1000);
  if (JSON.parse(stdout).graded !== size) throw new Error(`not all were graded: ${stderr}`);
  const peaks = [...stderr.matchAll(/^peak (\d+)/gm)].map(([, kilobytes]) => Number(kilobytes));
  return { size, seconds, peak_mb: Math.round(Math.max(...peaks) / 1024) };
}

/** Each core keeps its build folder and has ccache. The first round warms those, and is not counted. */
async function peerSecondsEach(scratch: string): Promise<number> {
  console.error("… Sampling native Verilator");
  const folders = Array.from({ length: availableParallelism() }, () =>
    mkdtempSync(join(scratch, "peer")),
  );
  let total = 0;
  for (let round = 0; round <= PEER_ROUNDS; round++) {
    const fresh = (): number => crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;
    const runs = folders.map((folder) =>
      nativeVerdict("verilator", worked.lab, submission(fresh() >>> 1), folder),
    );
    const seconds = sumBy(await Promise.all(runs), (run) => run.seconds);
    if (round) total += seconds / folders.length;
  }
  return total / PEER_ROUNDS / folders.length;
}

export async function benchClass(): Promise<Outcome> {
  await buildCocotb();
  const scratch = mkdtempSync(join(tmpdir(), "pqlab-bench-"));
  try {
    const peer = toThree(CLASS * (await peerSecondsEach(scratch)));
    const small = gradeClassOf(CLASS, scratch);
    const large = gradeClassOf(LARGE_CLASS, scratch);
    const json = {
      time_over_verilator: toThree(small.seconds / peer),
      large_over_small: toThree(large.seconds / small.seconds),
      memory_growth: toThree(large.peak_mb / small.peak_mb),
      peer_seconds: peer,
      runs: [small, large],
      machine,
    };
    const lines = [
      ...json.runs.map(
        ({ size, seconds, peak_mb }) => `${size} submissions: ${seconds} s, ${peak_mb} MB`,
      ),
      `Verilator would take ${peer} s for ${CLASS}, and pqlab ${json.time_over_verilator} of that (${machine})`,
      `${LARGE_CLASS} take ${json.large_over_small} times as long, in ${json.memory_growth} times the memory`,
    ];
    const ok =
      json.time_over_verilator <= TARGETS.overPeer &&
      json.large_over_small <= TARGETS.largeOverSmall &&
      json.memory_growth <= TARGETS.memoryGrowth;
    return { ok, json, text: lines.join("\n") };
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
