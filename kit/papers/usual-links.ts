// What each link is taken to cost until the reader says otherwise.
import { PUBLISHED_DMA } from "./kyber-meter/published.ts";
import type { Link, LinkKind } from "./links.ts";

export const USUAL_LINKS: Record<LinkKind, Link & { label: string; source: string }> = {
  uart: {
    ...{ kind: "uart", label: "UART", baud: 115200, cyclesPerWord: 1, latencyMicroseconds: 1000 },
    source: "Ten bits a byte, by a formula that is held to the simulation. The wait is assumed.",
  },
  "axi-lite": {
    ...{ kind: "axi-lite", label: "AXI-Lite", baud: 115200, cyclesPerWord: 15 },
    latencyMicroseconds: 0,
    source: "Assumed: the processor moves one word at a time, and waits for each.",
  },
  dma: {
    ...{ kind: "dma", label: "DMA", baud: 115200, ...PUBLISHED_DMA },
    source:
      "Estimated: a straight line through the six transfer times that da Costa et al. publish.",
  },
  pipe: {
    ...{ kind: "pipe", label: "pipe", baud: 115200, cyclesPerWord: 1, latencyMicroseconds: 100 },
    source: "Assumed: a device file costs system calls, but a batch streams through it overlapped.",
  },
};
