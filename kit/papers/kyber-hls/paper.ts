import { KYBER_METER } from "../kyber-meter/paper.ts";
import type { Paper } from "../paper.ts";
import { USUAL_LINKS } from "../usual-links.ts";
import { compareKyberHls } from "./compare.ts";
import { designOf, VARIANTS, WHOLE_KEM } from "./designs.ts";
import type { HlsRun } from "./exchange.ts";
import { HLS_KERNELS } from "./kernels.ts";
import { LOGIC_MEGAHERTZ } from "./published.ts";
import { puzzlesOfKyberHls } from "./puzzles.ts";

export const KYBER_HLS: Paper<HlsRun> = {
  name: "kyber-hls",
  title: "FPGA Acceleration of Post-Quantum Cryptography",
  credit: "McNay, Lyu, Lam and Kattimani, Cornell ECE 6775, 2024",
  compiled: [WHOLE_KEM, ...VARIANTS.map(designOf)],
  sets: ["ML-KEM-768"],
  operations: ["Encaps", "KeyGen", "Decaps"],
  processor: { ...KYBER_METER.processor, name: "a Zynq’s ARM Cortex-A9" },
  logicMegahertz: LOGIC_MEGAHERTZ,
  link: USUAL_LINKS.pipe,
  kernels: HLS_KERNELS,
  sharedParts: [],
  compare: ([run], areas) => (run ? compareKyberHls(KYBER_HLS, run, areas) : []),
  puzzles: ([run]) => (run ? puzzlesOfKyberHls(KYBER_HLS, run) : []),
};
