import type { Paper } from "../paper.ts";
import { USUAL_LINKS } from "../usual-links.ts";
import { compareDilithiumUart } from "./compare.ts";
import { DILITHIUM_KERNELS, SHARED_PARTS } from "./kernels.ts";
import type { DilithiumRun } from "./operations.ts";
import { BAUD, LOGIC_MEGAHERTZ } from "./published.ts";
import { puzzlesOfDilithiumUart } from "./puzzles.ts";

export const DILITHIUM_UART: Paper<DilithiumRun> = {
  name: "dilithium-uart",
  title:
    "An FPGA-Based SoC Implementation of the CRYSTALS-Dilithium Post-Quantum Digital Signature Scheme",
  credit: "Dang and Luc",
  design: { name: "dilithium-uart", top: "pq_dilithium_uart" },
  sets: ["Dilithium5"],
  operations: ["KeyGen", "Sign", "Verify"],
  processor: { name: "a laptop’s Core i5-8279U, as the paper names no host", megahertz: 2400 },
  logicMegahertz: LOGIC_MEGAHERTZ,
  // The paper gives no wait for the host's USB, so none is added.
  link: { ...USUAL_LINKS.uart, baud: BAUD.rate, latencyMicroseconds: 0 },
  kernels: DILITHIUM_KERNELS,
  sharedParts: SHARED_PARTS,
  compare: ([run], areas) => (run ? compareDilithiumUart(DILITHIUM_UART, run, areas) : []),
  puzzles: ([run]) => (run ? puzzlesOfDilithiumUart(DILITHIUM_UART, run) : []),
};
