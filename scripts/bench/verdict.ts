// The time from an edit to a verdict, against the same checks under native cocotb.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { median } from "es-toolkit";
import { type Files, filesUnder } from "../../base/files.ts";
import type { Outcome } from "../../cli/context.ts";
import { readLab, readLabFiles } from "../../cli/disk/labs.ts";
import { nodePlatform } from "../../cli/platform/platform.ts";
import { Grader } from "../../kit/grading/grader.ts";
import { Python } from "../../wasm/python/python.ts";
import { buildCocotb } from "../build/cocotb.ts";
import { nativeVerdict } from "../rigs/native.ts";
import { machine, toThree } from "./statistics.ts";

const LABS = ["keccak-round", "ntt"];
const ROUNDS = 5;

/** A new wire with a new value, so that no cache can stand in for compiling the design. */
function edited(files: Files): Files {
  const wire = `  wire [31:0] edit = ${crypto.getRandomValues(new Uint16Array(1))};\nendmodule`;
  return Object.fromEntries(
    Object.entries(files).map(([name, text]) => [name, text.replace("endmodule", wire)]),
  );
}

async function measure(grader: Grader, id: string, folder: string) {
  const lab = readLab(id);
  const solution = filesUnder(readLabFiles(id), "solution");
  const times = { pqlab: [] as number[], verilator: [] as number[], icarus: [] as number[] };
  // Round 0 warms all three, and is not counted.
  for (let round = 0; round <= ROUNDS; round++) {
    const files = edited(solution);
    const started = performance.now();
    const { score, max_score } = await grader.grade(lab, files);
    if (round) times.pqlab.push((performance.now() - started) / 1000);
    for (const peer of ["verilator", "icarus"] as const) {
      const { seconds, ran, failures } = await nativeVerdict(peer, lab, files, folder);
      if (score < max_score || failures.length || ran !== lab.checks.length)
        throw new Error(`${id}: a check failed`);
      if (round) times[peer].push(seconds);
    }
  }
  const [pqlab = 0, verilator = 0, icarus = 0] = Object.values(times).map(median);
  return {
    name: id,
    seconds: { pqlab: toThree(pqlab), verilator: toThree(verilator), icarus: toThree(icarus) },
    time_over_verilator: toThree(pqlab / verilator),
    time_over_icarus: toThree(pqlab / icarus),
  };
}

export async function benchVerdict(): Promise<Outcome> {
  await buildCocotb();
  const python = new Python(nodePlatform);
  const grader = new Grader(nodePlatform, python);
  const folder = mkdtempSync(join(tmpdir(), "pqlab-bench-"));
  try {
    const designs: Awaited<ReturnType<typeof measure>>[] = [];
    for (const id of LABS) {
      console.error(`… Timing ${id}`);
      designs.push(await measure(grader, id, mkdtempSync(join(folder, id))));
    }
    const worst = (key: "time_over_verilator" | "time_over_icarus") =>
      Math.max(...designs.map((design) => design[key]));
    const time_over_verilator = worst("time_over_verilator");
    const time_over_icarus = worst("time_over_icarus");
    const lines = designs.map(
      ({ name, seconds: s }) =>
        `${name}: pqlab ${s.pqlab} s, Verilator ${s.verilator} s, Icarus ${s.icarus} s`,
    );
    const summary = `At worst ${time_over_verilator} of Verilator's time, and ${time_over_icarus} of Icarus's (${machine})`;
    return {
      ok: true,
      json: { time_over_verilator, time_over_icarus, designs, machine },
      text: [...lines, summary].join("\n"),
    };
  } finally {
    grader.release();
    python.stop();
    rmSync(folder, { recursive: true });
  }
}
