import { DILITHIUM_UART } from "./dilithium-uart/paper.ts";
import { KYBER_HLS } from "./kyber-hls/paper.ts";
import { KYBER_METER } from "./kyber-meter/paper.ts";
import type { Paper, PaperRunner } from "./paper.ts";

/** A paper's runner is fetched apart, because its page opens on recorded runs. */
export const PAPERS: readonly { paper: Paper; runner(): Promise<PaperRunner> }[] = [
  { paper: KYBER_HLS, runner: async () => (await import("./kyber-hls/exchange.ts")).runKyberHls },
  {
    paper: KYBER_METER,
    runner: async () => (await import("./kyber-meter/exchange.ts")).runKyberMeter,
  },
  {
    paper: DILITHIUM_UART,
    runner: async () => (await import("./dilithium-uart/operations.ts")).runDilithiumUart,
  },
];

export const paperNamed = (name: string) =>
  PAPERS.find(({ paper }) => paper.name === name.toLowerCase());
