import { KYBER_SETS } from "../../model/model.ts";
import type { Paper } from "../paper.ts";
import { compareKyberMeter } from "./compare.ts";
import type { MeterRun } from "./exchange.ts";
import { CONTROL_PARTS, MEMORY_PARTS, METER_KERNELS } from "./kernels.ts";
import { METER_DMA } from "./link.ts";
import { LOGIC_MEGAHERTZ } from "./published.ts";
import { puzzlesOfKyberMeter } from "./puzzles.ts";

export const KYBER_METER: Paper<MeterRun> = {
  name: "kyber-meter",
  title: "The Feasibility of the CRYSTALS-Kyber Scheme for Smart Metering Systems",
  credit: "da Costa, Camponogara, López and Ribeiro, IEEE Access, 2022",
  design: { name: "kyber-meter", top: "pq_kyber_meter" },
  sets: KYBER_SETS,
  operations: ["KeyGen", "Encaps", "Decaps"],
  processor: { name: "the MicroZed’s ARM Cortex-A9", megahertz: 666.66 },
  logicMegahertz: LOGIC_MEGAHERTZ,
  link: METER_DMA,
  kernels: METER_KERNELS,
  sharedParts: [...MEMORY_PARTS, ...CONTROL_PARTS],
  compare: (runs, areas) => compareKyberMeter(KYBER_METER, runs, areas),
  puzzles: (runs) => puzzlesOfKyberMeter(KYBER_METER, runs),
};
