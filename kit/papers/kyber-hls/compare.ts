// Each figure that McNay et al. publish, beside ours.

import { mapValues } from "es-toolkit";
import { count, duration } from "../../../base/format.ts";
import type { Area } from "../../../wasm/yosys/synthesis.ts";
import { BOARDS, RESOURCE_KEYS } from "../../design/boards.ts";
import { areaOfParts, resourceLabel } from "../area.ts";
import type { Areas, Paper, Row } from "../paper.ts";
import { presetOf } from "../partition.ts";
import {
  DIRECTION_LABELS,
  DIRECTIONS,
  type Direction,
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
  const area = areaOfParts(areas, [design]);
  return mapValues(area, (used, key) => (100 * used) / BOARDS.zedboard.capacity[key]);
}

function variantRow(run: HlsRun, variant: Variant): Row {
  const whichCount = variant === "banked" ? ", and this is its lowest" : "";
  return {
    name: `${VARIANT_LABELS[variant]}: the slower transform`,
    unit: "cycles",
    published: publishedTry(variant).cycles,
    ours: slowerTransform(run, variant),
    kind: "simulated",
    why: `${WHAT_CHANGES[variant]} The paper gives one count for both transforms${whichCount}. ${OTHER_TOOLS}`,
  };
}

function finalKernelRow(run: HlsRun, direction: Direction): Row {
  return {
    name: `Final kernel: ${DIRECTION_LABELS[direction]}`,
    unit: "cycles",
    published: FINAL_KERNEL[direction],
    ours: run.variants[PAPERS_VARIANT][direction].cycles,
    kind: "simulated",
    why: `Our partitioned kernel stands for the one that they put on the board. ${OTHER_TOOLS}`,
  };
}

function wholeDesignRow(run: HlsRun): Row {
  return {
    name: "Whole design: one encapsulation",
    unit: "cycles",
    published: WHOLE_DESIGN.cycles,
    ours: run.whole.Encaps?.cycles ?? 0,
    kind: "simulated",
    why: `Theirs is a lower bound for round-3 Kyber-768, with little pipelining. Ours is one run of ML-KEM-768, with its check of the key; rejection sampling moves it a little with the seed. ${OTHER_TOOLS}`,
  };
}

/** `seconds` is our time for one encapsulation, and the paper's is for a batch. */
function batchRow(name: string, published: number, seconds: number, why: string): Row {
  return {
    name: `${BATCH} encapsulations: ${name}`,
    unit: "ms",
    published,
    ours: batchMilliseconds(seconds),
    kind: "estimated",
    why,
  };
}

function shareRow(name: string, publishedPercent: number, share: number): Row {
  return {
    name,
    unit: "%",
    published: publishedPercent,
    ours: 100 * share,
    kind: "estimated",
    why: COST_TABLE,
  };
}

/** Figure 4's times on the board, and what the paper's profile says of the transforms. */
function timeRows(paper: Paper, run: HlsRun): Row[] {
  const system = systemOf(paper, run, "Encaps", presetOf(paper));
  const { software, ntt, whole } = asMeasured(system, run);
  const pipe = `The pipe’s wait of ${count(paper.link.latencyMicroseconds)} µs is assumed, as is a clock of ${paper.logicMegahertz} MHz.`;
  const whyKernel = `Software waits for each transform, on our partitioned kernel. ${pipe}`;
  const whyWhole = `Our logic takes ${duration(whole.split.logic)} for each, and the batch streams through the pipe. ${pipe} Their host makes a system call for each word, which ours leaves out.`;
  const secondsInCalls = ntt.seconds - ntt.split.software;
  // Amdahl's bound is 1 / (1 − share), for the share of software's time that was moved.
  const transformsShare = 1 - 1 / ntt.amdahl;
  return [
    batchRow("all software", TIMES.software, software.seconds, COST_TABLE),
    batchRow("NTT kernel only", TIMES.ntt, ntt.seconds, whyKernel),
    batchRow("of that, in the kernel’s calls", NTT_SPLIT.hardware, secondsInCalls, whyKernel),
    batchRow("of that, in software", NTT_SPLIT.software, ntt.split.software, COST_TABLE),
    batchRow("whole design", TIMES.whole, whole.seconds, whyWhole),
    shareRow("The transforms’ share of software", PROFILE.transforms, transformsShare),
    shareRow("Amdahl’s bound on their gain", AMDAHL_PERCENT, ntt.amdahl - 1),
  ];
}

function areaRows(areas: Areas, label: string, publishedPercent: Area, design: string): Row[] {
  const ours = percentOfZedboard(areas, design);
  return RESOURCE_KEYS.map((key) => ({
    name: `${label}: ${resourceLabel(key)}`,
    unit: "% of a Zedboard",
    published: publishedPercent[key],
    ours: ours[key],
    kind: "estimated",
    why: WHY_AREA,
  }));
}

export function compareKyberHls(paper: Paper, run: HlsRun, areas: Areas): Row[] {
  return [
    ...VARIANTS.map((variant) => variantRow(run, variant)),
    ...DIRECTIONS.map((direction) => finalKernelRow(run, direction)),
    wholeDesignRow(run),
    ...timeRows(paper, run),
    ...VARIANTS.flatMap((variant) =>
      areaRows(areas, VARIANT_LABELS[variant], publishedTry(variant).percent, designOf(variant)),
    ),
    ...areaRows(areas, "Final kernel", FINAL_KERNEL.percent, designOf(PAPERS_VARIANT)),
    ...areaRows(areas, "Whole design", WHOLE_DESIGN.percent, WHOLE_KEM),
  ];
}
