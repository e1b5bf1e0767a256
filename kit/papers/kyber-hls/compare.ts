// Each figure that McNay et al. publish, beside ours.

import { count, duration } from "../../../base/format.ts";
import type { Area } from "../../../wasm/yosys/synthesis.ts";
import { areaOfParts, BOARDS, RESOURCE_KEYS, RESOURCES } from "../area.ts";
import type { Areas, Paper, Row } from "../paper.ts";
import { presetOf } from "../partition.ts";
import {
  DIRECTION_LABELS,
  DIRECTIONS,
  designOf,
  PAPERS_VARIANT,
  VARIANT_LABELS,
  VARIANTS,
  type Variant,
  WHOLE_KEM,
} from "./designs.ts";
import type { HlsRun } from "./exchange.ts";
import {
  AMDAHL_PERCENT,
  BATCH,
  FINAL_KERNEL,
  NTT_SPLIT,
  PROFILE,
  TIMES,
  TRIES,
  WHOLE_DESIGN,
} from "./published.ts";
import { asMeasured, batchMilliseconds, systemOf } from "./systems.ts";

export const WHAT_CHANGES: Record<Variant, string> = {
  baseline: "The loops are FIPS 203’s, and each butterfly ends before the next begins.",
  pipelined:
    "The layers are unrolled, and each is pipelined. A butterfly reads twice and writes twice, and the one RAM has two ports.",
  partitioned: "The array is split into banks, so that several butterflies start together.",
  banked:
    "One pipelined loop serves every layer, on pairs of coefficients that are placed so that a butterfly’s two never share a bank.",
};

const OTHER_TOOLS =
  "Ours is our own C++ through pqlab’s teaching compiler, co-simulated with its transfers; theirs is Vivado HLS’s estimate for other code.";
const WHY_AREA =
  "Ours is Yosys’s estimate, and theirs is Vivado HLS’s, for other code. Their faster kernels unroll the loops over coefficients, where ours copy only the layers, or nothing. Their whole design reuses little; ours shares one NTT and one Keccak.";
const COST_TABLE =
  "The trace’s calls times the cost table, which is from da Costa et al.’s ARM, a Cortex-A9 like the Zedboard’s.";

/** Our best kernel is set beside the best of theirs. */
export const publishedTry = (variant: Variant) =>
  TRIES[variant === "banked" ? PAPERS_VARIANT : variant];

export const slowerTransform = (run: HlsRun, variant: Variant): number =>
  Math.max(...DIRECTIONS.map((direction) => run.variants[variant][direction].cycles));

export function percentOfZedboard(areas: Areas, design: string): Area {
  const [area, room] = [areaOfParts(areas, [design]), BOARDS.Zedboard as Area];
  const share = (key: keyof Area): number => (100 * area[key]) / room[key];
  return { lut: share("lut"), ff: share("ff"), bram36: share("bram36"), dsp: share("dsp") };
}

function cycleRows(run: HlsRun): Row[] {
  const row = (name: string, published: number, ours: number, why: string): Row => ({
    ...{ name, unit: "cycles", published, ours, kind: "simulated" },
    why: `${why} ${OTHER_TOOLS}`,
  });
  return [
    ...VARIANTS.map((variant) =>
      row(
        `${VARIANT_LABELS[variant]}: the slower transform`,
        publishedTry(variant).cycles,
        slowerTransform(run, variant),
        `${WHAT_CHANGES[variant]} The paper gives one count for both transforms${variant === "banked" ? ", and this is its lowest" : ""}.`,
      ),
    ),
    ...DIRECTIONS.map((direction) =>
      row(
        `Final kernel: ${DIRECTION_LABELS[direction]}`,
        FINAL_KERNEL[direction],
        run.variants[PAPERS_VARIANT][direction].cycles,
        "Our partitioned kernel stands for the one that they put on the board.",
      ),
    ),
    row(
      "Whole design: one encapsulation",
      WHOLE_DESIGN.cycles,
      run.whole.Encaps?.cycles ?? 0,
      "Theirs is a lower bound for round-3 Kyber-768, with little pipelining. Ours is one run of ML-KEM-768, with its check of the key; rejection sampling moves it a little with the seed.",
    ),
  ];
}

function timeRows(paper: Paper, run: HlsRun): Row[] {
  const system = systemOf(paper, run, "Encaps", presetOf(paper));
  const { software, ntt, whole } = asMeasured(system, run);
  const row = (name: string, published: number, seconds: number, why: string): Row => ({
    ...{ name: `${BATCH} encapsulations: ${name}`, unit: "ms", kind: "estimated" },
    ...{ published, ours: batchMilliseconds(seconds), why },
  });
  const share = (name: string, published: number, ours: number): Row => ({
    ...{ name, unit: "%", published, ours: 100 * ours, kind: "estimated" },
    why: COST_TABLE,
  });
  const pipe = `The pipe’s wait of ${count(paper.link.latencyMicroseconds)} µs is assumed, as is a clock of ${paper.logicMegahertz} MHz.`;
  const kernelOnly = `Software waits for each transform, on our partitioned kernel. ${pipe}`;
  const offloaded = ntt.seconds - ntt.split.software;
  return [
    row("all software", TIMES.software, software.seconds, COST_TABLE),
    row("NTT kernel only", TIMES.ntt, ntt.seconds, kernelOnly),
    row("of that, in the kernel’s calls", NTT_SPLIT.hardware, offloaded, kernelOnly),
    row("of that, in software", NTT_SPLIT.software, ntt.split.software, COST_TABLE),
    row(
      "whole design",
      TIMES.whole,
      whole.seconds,
      `Our logic takes ${duration(whole.split.logic)} for each, and the batch streams through the pipe. ${pipe} Their host makes a system call for each word, which ours leaves out.`,
    ),
    share("The transforms’ share of software", PROFILE.transforms, 1 - 1 / ntt.amdahl),
    share("Amdahl’s bound on their gain", AMDAHL_PERCENT, ntt.amdahl - 1),
  ];
}

function areaRows(areas: Areas): Row[] {
  const rows = (label: string, published: Area, design: string): Row[] =>
    RESOURCE_KEYS.map((key) => ({
      ...{ name: `${label}: ${RESOURCES[key]}`, unit: "% of a Zedboard", kind: "estimated" },
      ...{ published: published[key], ours: percentOfZedboard(areas, design)[key], why: WHY_AREA },
    }));
  return [
    ...VARIANTS.flatMap((variant) =>
      rows(VARIANT_LABELS[variant], publishedTry(variant).percent, designOf(variant)),
    ),
    ...rows("Final kernel", FINAL_KERNEL.percent, designOf(PAPERS_VARIANT)),
    ...rows("Whole design", WHOLE_DESIGN.percent, WHOLE_KEM),
  ];
}

export const compare = (paper: Paper, run: HlsRun, areas: Areas): Row[] => [
  ...cycleRows(run),
  ...timeRows(paper, run),
  ...areaRows(areas),
];
