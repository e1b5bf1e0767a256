// Each figure that Dang and Luc publish, beside ours.

import { sumBy } from "es-toolkit";
import { count, duration } from "../../../base/format.ts";
import { areaOfParts, BOARDS, RESOURCES } from "../area.ts";
import type { Areas, Paper, Row } from "../paper.ts";
import { framesNamed } from "../profile.ts";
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
import { secondsOf, splitOf } from "./split.ts";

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

function timeRows(paper: Paper, run: DilithiumRun): Row[] {
  const at = (baud: number) =>
    paper.operations.map((name) => [name, splitOf(paper, run, name, { baud })] as const);
  const attempts = framesNamed(run.profiles.Sign, "Attempt");
  const ofOne = (name: string): string =>
    name === "Sign" ? ` Ours is one signature of ${attempts} attempts; 3.85 is the mean.` : "";
  const slow = at(BAUD.rate);
  const seconds = slow.map(([, split]) => secondsOf(split));
  return [
    ...slow.map(
      ([name, split]): Row => ({
        ...{ name: `${name} at ${BAUD.rate} baud`, unit: "ms", kind: "estimated" },
        ...{ published: TIMES[name] ?? 0, ours: 1000 * secondsOf(split) },
        why: `Kernels ${duration(split.kernel)}, simulated; wire ${duration(split.wire)}, by the formula; host ${duration(split.host)}, from the cost table. ${WHY_TIME[name]}${ofOne(name)}`,
      }),
    ),
    ...at(SIMULATED_BAUD).map(
      ([name, { calls }]): Row => ({
        ...{
          name: `${name} at ${SIMULATED_BAUD / 1e6} Mbaud, without the host`,
          unit: "ms",
          kind: "simulated",
        },
        published: TIMES[name] ?? 0,
        ours: sumBy(calls, ({ cyclesWithLink = 0 }) => cyclesWithLink) / (1000 * LOGIC_MEGAHERTZ),
        why: `${calls.length} calls and ${count(sumBy(calls, ({ bytes }) => bytes[0] + bytes[1]))} bytes, bit by bit. ${WHY_TIME[name]}${ofOne(name)}`,
      }),
    ),
    ...slow.map(
      ([name, { kernel, host }]): Row => ({
        ...{ name: `${name} without the wire`, unit: "ms", kind: "estimated" },
        ...{ published: TIMES[name] ?? 0, ours: 1000 * (kernel + host) },
        why: `Kernels and host alone. The published signing and verifying are of this order, and key generation is not, which suggests that only its time has the wire in it.${ofOne(name)}`,
      }),
    ),
    {
      ...{ name: "KeyGen’s share of the three", unit: "%", kind: "estimated" },
      ...{ published: KEYGEN_PERCENT, ours: (100 * (seconds[0] ?? 0)) / sumBy(seconds, Number) },
      why: "All three operations expand the matrix, and signing also adds and hashes in every attempt, so here it is the slowest.",
    },
  ];
}

function areaRows(areas: Areas): Row[] {
  const ours = areaOfParts(areas, ["dilithium-uart"]);
  return (["lut", "ff", "bram36"] as const).flatMap((key): Row[] => {
    const [unit, why] = [RESOURCES[key], `Estimated by Yosys, a block at a time. ${WHY_AREA[key]}`];
    const share = 100 / (BOARDS["Basys-3"]?.[key] ?? 0);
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
        published: AREA[key] * share,
        ours: ours[key] * share,
        kind: "estimated",
        why,
      },
    ];
  });
}

export function compare(paper: Paper, run: DilithiumRun, areas: Areas): Row[] {
  return [
    ...timeRows(paper, run),
    ...areaRows(areas),
    {
      ...{ name: `A bit at ${BAUD.rate} baud`, unit: "cycles", kind: "simulated" },
      ...{ published: BAUD.cycles, ours: run.cyclesInABit },
      why: "100 MHz over 9600 is 10,416.67. The paper rounds down and we to the nearest; a receiver cannot tell.",
    },
    {
      ...{ name: "Width of mat_address0", unit: "bits", kind: "simulated" },
      ...{ published: MATRIX_ADDRESS_BITS, ours: run.matrixAddressBits },
      why: "Level 5’s matrix has 8 × 7 × 256 = 14,336 coefficients, and 13 bits reach 8,192.",
    },
  ];
}
