import { USUAL_BAUD } from "../../drivers/uart.ts";
import type { DescribedLink } from "../links.ts";
import { PUBLISHED_DMA } from "./published.ts";

/** The paper's own link. No other paper times a DMA, so their pages offer this one too. */
export const METER_DMA: DescribedLink = {
  kind: "dma",
  label: "DMA",
  baud: USUAL_BAUD,
  ...PUBLISHED_DMA,
  source: "Estimated: a straight line through the six transfer times that da Costa et al. publish.",
};
