import { KYBER_SETS } from "../../model/model.ts";
import type { Paper } from "../paper.ts";
import { USUAL_LINKS } from "../usual-links.ts";
import { compare } from "./compare.ts";
import type { MeterRun } from "./exchange.ts";
import { CONTROL_PARTS, KERNELS, MEMORY_PARTS } from "./kernels.ts";
import { LOGIC_MEGAHERTZ } from "./published.ts";
import { puzzles } from "./puzzles.ts";

export const KYBER_METER: Paper<MeterRun> = {
  name: "kyber-meter",
  title: "The Feasibility of the CRYSTALS-Kyber Scheme for Smart Metering Systems",
  credit: "da Costa, Camponogara, López and Ribeiro, IEEE Access, 2022",
  design: { name: "kyber-meter", top: "pq_kyber_meter" },
  sets: KYBER_SETS,
  operations: ["KeyGen", "Encaps", "Decaps"],
  processor: { name: "the MicroZed’s ARM Cortex-A9", megahertz: 666.66 },
  logicMegahertz: LOGIC_MEGAHERTZ,
  link: USUAL_LINKS.dma,
  kernels: KERNELS,
  sharedParts: [...MEMORY_PARTS, ...CONTROL_PARTS],
  compare: (runs, areas) => compare(KYBER_METER, runs, areas),
  puzzles: (runs) => puzzles(KYBER_METER, runs),
};
