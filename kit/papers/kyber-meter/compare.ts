// Each figure that da Costa et al. publish, beside ours.

import { sumBy } from "es-toolkit";
import { areaOfParts, RESOURCE_KEYS, RESOURCES } from "../area.ts";
import type { Areas, Paper, Row, Run } from "../paper.ts";
import { partition, presetOf, softwareSeconds } from "../partition.ts";
import { type Job, jobsIn } from "../profile.ts";
import { BLOCK_LABELS, BLOCK_PARTS, CONTROL_PARTS, MEMORY_PARTS, UNITS_PART } from "./kernels.ts";
import { blockOf, publishedSaving } from "./own-terms.ts";
import {
  AREAS,
  BETA,
  BLOCK_NAMES,
  BLOCKS,
  type BlockName,
  GAMMA,
  LOGIC_MEGAHERTZ,
  PUBLISHED_DMA,
  SHARES,
  TOTALS,
} from "./published.ts";

const PIPELINE = "The rest is our pipeline’s filling; the paper’s is a little longer.";
const HALF_RATE =
  "Ours makes two butterflies a cycle, with both ports of both memories. The paper’s count is about what one a cycle would take.";
const WHY_CYCLES: Record<BlockName, string> = {
  tomont: `Four coefficients a cycle make 64. ${PIPELINE}`,
  reduce: `Four coefficients a cycle make 128. ${PIPELINE}`,
  mac: `One pair a cycle makes 256. ${PIPELINE}`,
  ntt: HALF_RATE,
  inverse: HALF_RATE,
  keccak:
    "Ours moves a lane a cycle through both ports: 25 in, 24 rounds, 25 out. One port would take about the paper’s count.",
};
const DMA = `The DMA is the line through the paper’s six transfer times: ${PUBLISHED_DMA.latencyMicroseconds} µs a call, and ${PUBLISHED_DMA.cyclesPerWord} cycles a word.`;
const UNTIMED =
  "The paper does not time sampling, adding or packing, so each is taken to cost what Reduce does, and the sponge’s own loops are left out.";
const YOSYS = "Estimated by Yosys, a block at a time; the paper’s is from its own tools.";

function blockRows(paper: Paper, jobs: readonly Job[]): Row[] {
  const rows = BLOCK_NAMES.map((block): Row[] => {
    const job = jobs.find(({ kernel }) => kernel === block);
    if (!job?.offload) throw new Error(`the run never called ${block}`);
    const { seconds, kernels } = partition(paper, [job], presetOf(paper));
    const { beta = 0, gamma = 0 } = kernels.get(block) ?? {};
    const [label, { software, hardware, working }] = [BLOCK_LABELS[block], BLOCKS[block]];
    const estimated = (
      name: string,
      unit: string,
      published: number,
      ours: number,
      why: string,
    ): Row => ({
      name: `${label}: ${name}`,
      unit,
      published,
      ours,
      kind: "estimated",
      why: `${why} ${DMA}`,
    });
    return [
      {
        ...{ name: `${label}: processing`, unit: "cycles", kind: "simulated" },
        published: Math.round(working * LOGIC_MEGAHERTZ),
        ours: job.offload.cycles,
        why: `By the design’s timer, in Kyber-512. ${WHY_CYCLES[block]}`,
      },
      estimated(
        "with transfer",
        "µs",
        hardware,
        1e6 * seconds,
        "Our cycles and the DMA’s time, so it differs about as the cycles do.",
      ),
      estimated(
        "time saved, β",
        "%",
        BETA[block],
        100 * beta,
        `Our time with transfer, against the ${software} µs that the paper published for software, which we cannot measure and take as given.`,
      ),
      estimated(
        "time processing, γ",
        "%",
        GAMMA[block],
        100 * gamma,
        "Fewer cycles beside the same transfer make a smaller share.",
      ),
    ];
  });
  return [0, 1, 2, 3].flatMap((at) => rows.map((own) => own[at] as Row));
}

function totalRows(paper: Paper, run: Run): Row[] {
  const { software = [], coDesign = [], alpha = 0 } = TOTALS[run.set] ?? {};
  const timed = (...operations: string[]) =>
    partition(paper, jobsIn(run, ...operations), presetOf(paper));
  const all = timed(...paper.operations);
  const predictions = [
    ...paper.operations.map((name) => [name, timed(name)] as const),
    ["all three", all] as const,
  ];
  const row = (name: string, published = 0, ours: number, why: string, unit = "ms"): Row => ({
    name: `${run.set} ${name}`,
    unit,
    published,
    ours,
    kind: "estimated",
    why,
  });
  return [
    ...predictions.map(([name, { allSoftware }], at) =>
      row(
        `${name}: software`,
        software[at],
        1000 * allSoftware,
        `The trace’s calls, each at Table 5’s time. ${UNTIMED}`,
      ),
    ),
    ...predictions.map(([name, { seconds }], at) =>
      row(
        `${name}: co-design`,
        coDesign[at],
        1000 * seconds,
        `Our simulated cycles, the DMA, and the rest in software. What the software row misses is missed here too, from a smaller total, and our NTTs are faster. ${UNTIMED}`,
      ),
    ),
    row(
      "time saved, α",
      alpha,
      100 * all.alpha,
      "From the two predicted totals. Software that is left out of both makes the saving look larger.",
      "%",
    ),
  ];
}

function ownTermsRows(paper: Paper, run: Run): Row[] {
  const { software = [], coDesign = [] } = TOTALS[run.set] ?? {};
  return paper.operations.map((name, at) => ({
    ...{
      name: `${run.set} ${name}: co-design, by the paper’s tables`,
      unit: "ms",
      kind: "estimated",
    },
    published: coDesign[at] ?? 0,
    ours: (software[at] ?? 0) - publishedSaving(jobsIn(run, name), false),
    why: "Table 4’s software time, less what Table 5 saves on each call in the trace. No block of ours is in it, so it tests whether the paper’s tables agree.",
  }));
}

function shareRows(paper: Paper, run: Run): Row[] {
  const seconds = (jobs: Job[]) =>
    sumBy(jobs, (job) => softwareSeconds(paper, presetOf(paper), job));
  return paper.operations.flatMap((operation, at) => {
    const jobs = jobsIn(run, operation);
    return Object.entries(SHARES).flatMap(([block, shares]): Row[] => {
      const own = jobs.filter((job) => (blockOf(job) ?? "others") === block);
      if (!shares[at]) return [];
      return [
        {
          name: `${run.set} ${operation}: share of ${BLOCK_LABELS[block as BlockName] ?? "all else"}`,
          ...{
            unit: "%",
            published: shares[at],
            ours: (100 * seconds(own)) / seconds(jobs),
            kind: "estimated",
          },
          why: "From Table 5’s times and the trace’s calls. Table 2 gives Keccak a far smaller share than Table 5 allows, and every other share moves with it.",
        },
      ];
    });
  });
}

function areaRows(areas: Areas): Row[] {
  const blocks = BLOCK_NAMES.map((block) => {
    const why =
      block === "keccak"
        ? "Ours keeps one copy of the state, and picks a lane from it with wide multiplexers."
        : "Our blocks hold almost no data: the pipeline’s registers and every multiplier are in the shared units, and twiddles are in LUTs.";
    return [BLOCK_LABELS[block], AREAS[block], [BLOCK_PARTS[block]], why] as const;
  });
  const parts = [
    [
      "Whole system",
      AREAS.total,
      ["kyber-meter"],
      `Blocks that are synthesized apart keep logic that the whole would drop, so our sum is high. Ours also ends at the stream, where the paper’s has a DMA engine (${AREAS.dma.lut} LUT, ${AREAS.dma.ff} FF, ${AREAS.dma.bram36} BRAM), and more that it lists as others.`,
    ],
    ...blocks,
    [
      "Shared units",
      AREAS.units,
      [UNITS_PART],
      "Ours has five Fqmuls to the paper’s six, and they and Barrett give results in 0..q−1, which takes a comparison each.",
    ],
    [
      "Memories",
      AREAS.memories,
      MEMORY_PARTS,
      "Two memories of 1,024 words hold Kyber-1024’s largest call. Their multiplexers count under Others here.",
    ],
    [
      "Others",
      AREAS.others,
      CONTROL_PARTS,
      "Ours is the stream, the timer and the multiplexers. The paper does not say what its own is; it may well hold the AXI interconnect.",
    ],
  ] as const;
  return parts.flatMap(([name, published, own, why]) => {
    const ours = areaOfParts(areas, own);
    return RESOURCE_KEYS.filter((key) => published[key] || ours[key]).map(
      (key): Row => ({
        ...{ name: `${name}: ${RESOURCES[key]}`, unit: RESOURCES[key], kind: "estimated" },
        ...{ published: published[key], ours: ours[key], why: `${YOSYS} ${why}` },
      }),
    );
  });
}

export function compare(paper: Paper, runs: readonly Run[], areas: Areas): Row[] {
  const [smallest] = runs;
  if (smallest?.set !== paper.sets[0]) throw new Error(`the first run must be of ${paper.sets[0]}`);
  return [
    ...blockRows(paper, jobsIn(smallest, ...paper.operations)),
    ...runs.flatMap((run) => totalRows(paper, run)),
    ...ownTermsRows(paper, smallest),
    ...shareRows(paper, smallest),
    ...areaRows(areas),
  ];
}
