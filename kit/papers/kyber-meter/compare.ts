// Each figure that da Costa et al. publish, beside ours. There is one function for each of their tables.

import { sumBy } from "es-toolkit";
import type { Area } from "../../../wasm/yosys/synthesis.ts";
import { RESOURCE_KEYS } from "../../design/boards.ts";
import { areaOfParts, resourceLabel } from "../area.ts";
import type { Areas, Paper, Row, Run } from "../paper.ts";
import { type Partition, partition, presetOf, softwareSeconds } from "../partition.ts";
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
  totalsOf,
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

/** The times of some calls, with the paper's own choice of kernels, link and clocks. */
function timeAsPublished(paper: Paper, jobs: readonly Job[]): Partition {
  return partition(paper, jobs, presetOf(paper));
}

/** One call to a block of ours. */
interface BlockCall {
  block: BlockName;
  cycles: number;
  secondsWithTransfer: number;
  /** The share of software's time that it saves, and the share of its own time that is work. */
  beta: number;
  gamma: number;
}

/** The paper times one call to each block. The first in a Kyber-512 exchange has the same size. */
function timeFirstCall(paper: Paper, jobs: readonly Job[], block: BlockName): BlockCall {
  const job = jobs.find(({ kernel }) => kernel === block);
  if (!job?.offload) throw new Error(`the run never called ${block}`);
  const { seconds, kernels } = timeAsPublished(paper, [job]);
  const { beta = 0, gamma = 0 } = kernels.get(block) ?? {};
  return { block, cycles: job.offload.cycles, secondsWithTransfer: seconds, beta, gamma };
}

function processingRow({ block, cycles }: BlockCall): Row {
  return {
    name: `${BLOCK_LABELS[block]}: processing`,
    unit: "cycles",
    published: Math.round(BLOCKS[block].working * LOGIC_MEGAHERTZ),
    ours: cycles,
    kind: "simulated",
    why: `By the design’s timer, in Kyber-512. ${WHY_CYCLES[block]}`,
  };
}

function transferRow({ block, secondsWithTransfer }: BlockCall): Row {
  return {
    name: `${BLOCK_LABELS[block]}: with transfer`,
    unit: "µs",
    published: BLOCKS[block].hardware,
    ours: 1e6 * secondsWithTransfer,
    kind: "estimated",
    why: `Our cycles and the DMA’s time, so it differs about as the cycles do. ${DMA}`,
  };
}

function betaRow({ block, beta }: BlockCall): Row {
  return {
    name: `${BLOCK_LABELS[block]}: time saved, β`,
    unit: "%",
    published: BETA[block],
    ours: 100 * beta,
    kind: "estimated",
    why: `Our time with transfer, against the ${BLOCKS[block].software} µs that the paper published for software, which we cannot measure and take as given. ${DMA}`,
  };
}

function gammaRow({ block, gamma }: BlockCall): Row {
  return {
    name: `${BLOCK_LABELS[block]}: time processing, γ`,
    unit: "%",
    published: GAMMA[block],
    ours: 100 * gamma,
    kind: "estimated",
    why: `Fewer cycles beside the same transfer make a smaller share. ${DMA}`,
  };
}

/** Tables 5 and 6: one call to each block. */
function blockRows(paper: Paper, run: Run): Row[] {
  const jobs = jobsIn(run, ...paper.operations);
  const calls = BLOCK_NAMES.map((block) => timeFirstCall(paper, jobs, block));
  return [
    ...calls.map(processingRow),
    ...calls.map(transferRow),
    ...calls.map(betaRow),
    ...calls.map(gammaRow),
  ];
}

/** Table 4: whole operations, in software and on the co-design. */
function totalRows(paper: Paper, run: Run): Row[] {
  const published = totalsOf(run.set);
  const allThree = timeAsPublished(paper, jobsIn(run, ...paper.operations));
  // In the order of the table's columns.
  const columns = [
    ...paper.operations.map((name) => ({ name, times: timeAsPublished(paper, jobsIn(run, name)) })),
    { name: "all three", times: allThree },
  ];
  const softwareRows = columns.map(
    ({ name, times }, column): Row => ({
      name: `${run.set} ${name}: software`,
      unit: "ms",
      published: published.software[column] ?? 0,
      ours: 1000 * times.allSoftware,
      kind: "estimated",
      why: `The trace’s calls, each at Table 5’s time. ${UNTIMED}`,
    }),
  );
  const coDesignRows = columns.map(
    ({ name, times }, column): Row => ({
      name: `${run.set} ${name}: co-design`,
      unit: "ms",
      published: published.coDesign[column] ?? 0,
      ours: 1000 * times.seconds,
      kind: "estimated",
      why: `Our simulated cycles, the DMA, and the rest in software. What the software row misses is missed here too, from a smaller total, and our NTTs are faster. ${UNTIMED}`,
    }),
  );
  const alphaRow: Row = {
    name: `${run.set} time saved, α`,
    unit: "%",
    published: published.alpha,
    ours: 100 * allThree.alpha,
    kind: "estimated",
    why: "From the two predicted totals. Software that is left out of both makes the saving look larger.",
  };
  return [...softwareRows, ...coDesignRows, alphaRow];
}

/** Table 4 again, predicted from Table 5 with none of our hardware. */
function ownTermsRows(paper: Paper, run: Run): Row[] {
  const { software, coDesign } = totalsOf(run.set);
  return paper.operations.map((name, column) => ({
    name: `${run.set} ${name}: co-design, by the paper’s tables`,
    unit: "ms",
    published: coDesign[column] ?? 0,
    ours: (software[column] ?? 0) - publishedSaving(jobsIn(run, name), false),
    kind: "estimated",
    why: "Table 4’s software time, less what Table 5 saves on each call in the trace. No block of ours is in it, so it tests whether the paper’s tables agree.",
  }));
}

/** Table 2: each function's share of an operation in software. */
function shareRows(paper: Paper, run: Run): Row[] {
  const preset = presetOf(paper);
  const secondsOf = (jobs: Job[]) => sumBy(jobs, (job) => softwareSeconds(paper, preset, job));
  const rows: Row[] = [];
  for (const [column, operation] of paper.operations.entries()) {
    const jobs = jobsIn(run, operation);
    for (const block of Object.keys(SHARES) as (keyof typeof SHARES)[]) {
      const published = SHARES[block][column];
      // This operation does not call that function.
      if (!published) continue;
      const own = jobs.filter((job) => (blockOf(job) ?? "others") === block);
      const label = block === "others" ? "all else" : BLOCK_LABELS[block];
      rows.push({
        name: `${run.set} ${operation}: share of ${label}`,
        unit: "%",
        published,
        ours: (100 * secondsOf(own)) / secondsOf(jobs),
        kind: "estimated",
        why: "From Table 5’s times and the trace’s calls. Table 2 gives Keccak a far smaller share than Table 5 allows, and every other share moves with it.",
      });
    }
  }
  return rows;
}

/** A line of Table 3, with the parts of our design that stand for it. */
interface Component {
  name: string;
  published: Area;
  ourParts: readonly string[];
  why: string;
}

function blockComponent(block: BlockName): Component {
  return {
    name: BLOCK_LABELS[block],
    published: AREAS[block],
    ourParts: [BLOCK_PARTS[block]],
    why:
      block === "keccak"
        ? "Ours keeps one copy of the state, and picks a lane from it with wide multiplexers."
        : "Our blocks hold almost no data: the pipeline’s registers and every multiplier are in the shared units, and twiddles are in LUTs.",
  };
}

const COMPONENTS: readonly Component[] = [
  {
    name: "Whole system",
    published: AREAS.total,
    ourParts: ["kyber-meter"],
    why: `Blocks that are synthesized apart keep logic that the whole would drop, so our sum is high. Ours also ends at the stream, where the paper’s has a DMA engine (${AREAS.dma.lut} LUT, ${AREAS.dma.ff} FF, ${AREAS.dma.bram36} BRAM), and more that it lists as others.`,
  },
  ...BLOCK_NAMES.map(blockComponent),
  {
    name: "Shared units",
    published: AREAS.units,
    ourParts: [UNITS_PART],
    why: "Ours has five Fqmuls to the paper’s six, and they and Barrett give results in 0..q−1, which takes a comparison each.",
  },
  {
    name: "Memories",
    published: AREAS.memories,
    ourParts: MEMORY_PARTS,
    why: "Two memories of 1,024 words hold Kyber-1024’s largest call. Their multiplexers count under Others here.",
  },
  {
    name: "Others",
    published: AREAS.others,
    ourParts: CONTROL_PARTS,
    why: "Ours is the stream, the timer and the multiplexers. The paper does not say what its own is; it may well hold the AXI interconnect.",
  },
];

/** Table 3. A resource that neither design uses gets no row. */
function areaRows(areas: Areas): Row[] {
  return COMPONENTS.flatMap(({ name, published, ourParts, why }) => {
    const ours = areaOfParts(areas, ourParts);
    const used = RESOURCE_KEYS.filter((key) => published[key] > 0 || ours[key] > 0);
    return used.map(
      (key): Row => ({
        name: `${name}: ${resourceLabel(key)}`,
        unit: resourceLabel(key),
        published: published[key],
        ours: ours[key],
        kind: "estimated",
        why: `${YOSYS} ${why}`,
      }),
    );
  });
}

/** Only Table 4 covers all three sets. The other times are for Kyber-512, whose run comes first. */
export function compareKyberMeter(paper: Paper, runs: readonly Run[], areas: Areas): Row[] {
  const [kyber512] = runs;
  if (kyber512?.set !== paper.sets[0]) throw new Error(`the first run must be of ${paper.sets[0]}`);
  return [
    ...blockRows(paper, kyber512),
    ...runs.flatMap((run) => totalRows(paper, run)),
    ...ownTermsRows(paper, kyber512),
    ...shareRows(paper, kyber512),
    ...areaRows(areas),
  ];
}
