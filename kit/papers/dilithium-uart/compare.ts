// Each figure that Dang and Luc publish, beside ours.

import { sumBy } from "es-toolkit";
import { count, duration } from "../../../base/format.ts";
import { BOARDS } from "../../design/boards.ts";
import { areaOfParts, resourceLabel } from "../area.ts";
import type { Areas, Paper, Row } from "../paper.ts";
import { branchesNamed } from "../profile.ts";
import type { DilithiumRun } from "./operations.ts";
import {
  AREA,
  BAUD,
  KEYGEN_PERCENT,
  LOGIC_MEGAHERTZ,
  MATRIX_ADDRESS_BITS,
  SIMULATED_BAUD,
  TIMES,
} from "./published.ts";
import { type OperationSplit, secondsOf, splitOf } from "./split.ts";

const WHY_TIME: Record<string, string> = {
  KeyGen: "The paper does not say what crosses its link, or at what rate it measured.",
  Sign: "No UART could carry this in the published time, so that must leave the link out, or little can cross it.",
  Verify: "As with signing, the published time is too short to include the matrix’s way back.",
};

const WHY_AREA = {
  lut: "Ours has two Keccak cores, one in ExpandA and one in SHAKE-256, and each does a whole round in a cycle. The paper says only that its core is iterative; a slower one is smaller.",
  ff: "Nearly all of ours are the two Keccak states of 1,600 bits.",
  bram36:
    "Our whole matrix takes 11.5, and the vectors and buffers the rest. With 13 address bits, the paper’s matrix memory would hold only 8,192 coefficients.",
};

/** One of the three operations, timed at one baud rate. */
interface TimedOperation {
  name: string;
  publishedMilliseconds: number;
  split: OperationSplit;
  /** Ends each row's explanation. Only signing has one. */
  caveat: string;
}

function timeOperations(paper: Paper, run: DilithiumRun, baud: number): TimedOperation[] {
  const attempts = branchesNamed(run.profiles.Sign, "Attempt");
  return paper.operations.map((name) => ({
    name,
    publishedMilliseconds: TIMES[name] ?? 0,
    split: splitOf(paper, run, name, { baud }),
    caveat:
      name === "Sign" ? ` Ours is one signature of ${attempts} attempts; 3.85 is the mean.` : "",
  }));
}

function wholeTimeRow({ name, publishedMilliseconds, split, caveat }: TimedOperation): Row {
  return {
    name: `${name} at ${BAUD.rate} baud`,
    unit: "ms",
    published: publishedMilliseconds,
    ours: 1000 * secondsOf(split),
    kind: "estimated",
    why: `Kernels ${duration(split.kernel)}, simulated; wire ${duration(split.wire)}, by the formula; host ${duration(split.host)}, from the cost table. ${WHY_TIME[name]}${caveat}`,
  };
}

function withoutHostRow({ name, publishedMilliseconds, split, caveat }: TimedOperation): Row {
  const cycles = sumBy(split.calls, ({ cyclesWithLink = 0 }) => cyclesWithLink);
  const bytes = sumBy(split.calls, ({ bytes: [out, back] }) => out + back);
  return {
    name: `${name} at ${SIMULATED_BAUD / 1e6} Mbaud, without the host`,
    unit: "ms",
    published: publishedMilliseconds,
    ours: cycles / (1000 * LOGIC_MEGAHERTZ),
    kind: "simulated",
    why: `${split.calls.length} calls and ${count(bytes)} bytes, bit by bit. ${WHY_TIME[name]}${caveat}`,
  };
}

function withoutWireRow({ name, publishedMilliseconds, split, caveat }: TimedOperation): Row {
  return {
    name: `${name} without the wire`,
    unit: "ms",
    published: publishedMilliseconds,
    ours: 1000 * (split.kernel + split.host),
    kind: "estimated",
    why: `Kernels and host alone. The published signing and verifying are of this order, and key generation is not, which suggests that only its time has the wire in it.${caveat}`,
  };
}

function keyGenShareRow(operations: readonly TimedOperation[]): Row {
  const keyGen = operations.filter(({ name }) => name === "KeyGen");
  const secondsIn = (some: readonly TimedOperation[]) =>
    sumBy(some, ({ split }) => secondsOf(split));
  return {
    name: "KeyGen’s share of the three",
    unit: "%",
    published: KEYGEN_PERCENT,
    ours: (100 * secondsIn(keyGen)) / secondsIn(operations),
    kind: "estimated",
    why: "All three operations expand the matrix, and signing also adds and hashes in every attempt, so here it is the slowest.",
  };
}

/** Table 1. The paper does not say what its times include, so each stands beside three of ours. */
function timeRows(paper: Paper, run: DilithiumRun): Row[] {
  const atPapersRate = timeOperations(paper, run, BAUD.rate);
  const atSimulatedRate = timeOperations(paper, run, SIMULATED_BAUD);
  return [
    ...atPapersRate.map(wholeTimeRow),
    ...atSimulatedRate.map(withoutHostRow),
    ...atPapersRate.map(withoutWireRow),
    keyGenShareRow(atPapersRate),
  ];
}

/** Table 2: each resource as a count, and as a share of the board. */
function areaRows(areas: Areas): Row[] {
  const ours = areaOfParts(areas, ["dilithium-uart"]);
  return (["lut", "ff", "bram36"] as const).flatMap((key): Row[] => {
    const unit = resourceLabel(key);
    const why = `Estimated by Yosys, a block at a time. ${WHY_AREA[key]}`;
    const percentEach = 100 / BOARDS.basys3.capacity[key];
    return [
      {
        name: `Whole system: ${unit}`,
        unit,
        published: AREA[key],
        ours: ours[key],
        kind: "estimated",
        why,
      },
      {
        name: `Share of the Basys-3: ${unit}`,
        unit: "%",
        published: AREA[key] * percentEach,
        ours: ours[key] * percentEach,
        kind: "estimated",
        why,
      },
    ];
  });
}

/** Two sizes that the paper gives in its text, beside those read from our design. */
function designRows(run: DilithiumRun): Row[] {
  return [
    {
      name: `A bit at ${BAUD.rate} baud`,
      unit: "cycles",
      published: BAUD.cycles,
      ours: run.cyclesInABit,
      kind: "simulated",
      why: "100 MHz over 9600 is 10,416.67. The paper rounds down and we to the nearest; a receiver cannot tell.",
    },
    {
      name: "Width of mat_address0",
      unit: "bits",
      published: MATRIX_ADDRESS_BITS,
      ours: run.matrixAddressBits,
      kind: "simulated",
      why: "Level 5’s matrix has 8 × 7 × 256 = 14,336 coefficients, and 13 bits reach 8,192.",
    },
  ];
}

export function compareDilithiumUart(paper: Paper, run: DilithiumRun, areas: Areas): Row[] {
  return [...timeRows(paper, run), ...areaRows(areas), ...designRows(run)];
}
