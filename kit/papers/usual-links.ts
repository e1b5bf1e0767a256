// What each link is taken to cost until the reader says otherwise.
import { USUAL_BAUD } from "../drivers/uart.ts";
import { METER_DMA } from "./kyber-meter/link.ts";
import type { DescribedLink, LinkKind } from "./links.ts";

export const USUAL_LINKS: Record<LinkKind, DescribedLink> = {
  uart: {
    kind: "uart",
    label: "UART",
    baud: USUAL_BAUD,
    cyclesPerWord: 1,
    latencyMicroseconds: 1000,
    source: "Ten bits a byte, by a formula that is held to the simulation. The wait is assumed.",
  },
  "axi-lite": {
    kind: "axi-lite",
    label: "AXI-Lite",
    baud: USUAL_BAUD,
    cyclesPerWord: 15,
    latencyMicroseconds: 0,
    source: "Assumed: the processor moves one word at a time, and waits for each.",
  },
  dma: METER_DMA,
  pipe: {
    kind: "pipe",
    label: "pipe",
    baud: USUAL_BAUD,
    cyclesPerWord: 1,
    latencyMicroseconds: 100,
    source: "Assumed: a device file costs system calls, but a batch streams through it overlapped.",
  },
};
