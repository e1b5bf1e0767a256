// Other people's designs. Only figures that were read in the source named, or measured, are here.
import { type CommandName, type CoreSet, commandsOf } from "../../drivers/core/packets.ts";

export type Loading = "counted" | "not counted" | "not stated";

/** In the order of the set's commands. Signing is a mean. */
type Three = readonly [number, number, number];

interface PublishedDesign {
  name: string;
  implements: string;
  version: "round 3" | "final";
  device: string;
  /** What it uses besides LUTs and flip-flops. */
  blocks?: string;
  /** Who got the figures. */
  whose: string;
  source: string;
  loading: Loading;
  note: string;
  /** A round-3 design stands under the final set of its level. */
  sets: Partial<Record<CoreSet, { cycles?: Three; lut?: Three }>>;
}

const always = (lut: number): Three => [lut, lut, lut];
const SERVER_AND_CLIENT: Three = [7412, 6785, 7412];
const KALI = { lut: always(23_277) };

const COMPARISON = {
  whose: "the authors’, as quoted in a re-run",
  source: "github.com/franos-cm/dilithium-comparison",
  version: "round 3",
} as const;

const HOPE = {
  implements: "ML-KEM, every level; unmasked, four butterflies",
  version: "final",
  device: "none: simulated in Verilator",
  whose: "our re-run of its own testbench",
  source: "github.com/HWSec-CSIC/hope-mlkem",
} as const;

export const DESIGNS: readonly PublishedDesign[] = [
  {
    name: "Xing and Li",
    implements: "Kyber, every level",
    version: "round 3",
    device: "Artix-7 XC7A12T, 161 MHz",
    blocks: "2 DSP, 3 BRAM",
    whose: "the authors’, TCHES 2021",
    source: "github.com/xingyf14/CRYSTALS-Kyber",
    loading: "not stated",
    note: "It is two designs: a server makes keys and decapsulates, and a client encapsulates. The area is that of the one in use.",
    sets: {
      "ML-KEM-512": { cycles: [3768, 5079, 6668], lut: SERVER_AND_CLIENT },
      "ML-KEM-768": { cycles: [6316, 7925, 10_049], lut: SERVER_AND_CLIENT },
      "ML-KEM-1024": { cycles: [9380, 11_321, 13_908], lut: SERVER_AND_CLIENT },
    },
  },
  {
    ...COMPARISON,
    name: "Land et al.",
    implements: "Dilithium, a build for each level",
    device: "Artix-7 XC7A100T, 140 to 163 MHz",
    blocks: "45 DSP; 15, 21 or 31 BRAM, by level",
    loading: "not stated",
    note: "The re-run took more cycles, and puts that down to loading being left out here. It reached 89 to 107 MHz.",
    sets: {
      "ML-DSA-44": { cycles: [18_761, 66_966, 19_687], lut: always(27_433) },
      "ML-DSA-65": { cycles: [33_102, 105_129, 32_050], lut: always(30_900) },
      "ML-DSA-87": { cycles: [50_982, 112_145, 52_712], lut: always(44_653) },
    },
  },
  {
    ...COMPARISON,
    name: "Beckwith et al.",
    implements: "Dilithium 3.1, every level",
    device: "Artix-7, 116 MHz",
    blocks: "16 DSP, 29 BRAM",
    loading: "counted",
    note: "It works as its data streams in. A re-run that counted loading matched its key generation and verification within 0.2%, at 57,984 LUT and 67 MHz.",
    sets: {
      "ML-DSA-44": { cycles: [4875, 29_876, 6582], lut: always(53_187) },
      "ML-DSA-65": { cycles: [8291, 49_437, 9724], lut: always(53_187) },
      "ML-DSA-87": { cycles: [14_037, 55_070, 14_642], lut: always(53_187) },
    },
  },
  {
    ...HOPE,
    name: "HOPE, its core",
    loading: "not counted",
    note: "The time that its core is busy. We found no LUT count.",
    sets: {
      "ML-KEM-512": { cycles: [1280, 2667, 3875] },
      "ML-KEM-768": { cycles: [2525, 3251, 4602] },
      "ML-KEM-1024": { cycles: [3560, 4556, 5733] },
    },
  },
  {
    ...HOPE,
    name: "HOPE, at its bus",
    loading: "counted",
    note: "The same runs, from start to done at its bus wrapper, which moves the data. We found no LUT count.",
    sets: {
      "ML-KEM-512": { cycles: [1553, 3862, 6752] },
      "ML-KEM-768": { cycles: [2926, 4926, 8655] },
      "ML-KEM-1024": { cycles: [4089, 6711, 11_062] },
    },
  },
  {
    name: "Adams Bridge",
    implements: "ML-KEM-1024 and ML-DSA-87",
    version: "final",
    device: "5 nm ASIC, 600 MHz",
    whose: "the authors’",
    source: "github.com/chipsalliance/adams-bridge",
    loading: "not stated",
    note: "It has defences against side channels, which ours has not. We found no figures for an FPGA.",
    sets: {
      "ML-KEM-1024": { cycles: [6640, 7930, 11_054] },
      "ML-DSA-87": { cycles: [15_154, 134_473, 18_252] },
    },
  },
  {
    name: "KaLi",
    implements: "Kyber and Dilithium, every level",
    version: "round 3",
    device: "Zynq UltraScale+ ZCU102, 270 MHz",
    blocks: "4 DSP, 24 BRAM",
    whose: "the authors’, in their abstract",
    source: "researchgate.net/publication/365332761",
    loading: "not stated",
    note: "Like ours, it does both schemes. We could confirm its area, but not its cycles.",
    sets: {
      "ML-KEM-512": KALI,
      "ML-KEM-768": KALI,
      "ML-KEM-1024": KALI,
      "ML-DSA-44": KALI,
      "ML-DSA-65": KALI,
      "ML-DSA-87": KALI,
    },
  },
];

/** Only one with both figures is a point of the plot. */
export interface Peer {
  design: PublishedDesign;
  cycles?: number;
  lut?: number;
}

export function peersOf(set: CoreSet, name: CommandName): Peer[] {
  const at = commandsOf(set).indexOf(name);
  return DESIGNS.flatMap((design) => {
    const figures = design.sets[set];
    return figures ? [{ design, cycles: figures.cycles?.[at], lut: figures.lut?.[at] }] : [];
  });
}
