import { DILITHIUM_UART } from "./dilithium-uart/paper.ts";
import { KYBER_HLS } from "./kyber-hls/paper.ts";
import { KYBER_METER } from "./kyber-meter/paper.ts";
import type { Paper, Runner } from "./paper.ts";

/** A paper's runner is fetched apart, because its page opens on recorded runs. */
export const PAPERS: readonly { paper: Paper; runner(): Promise<Runner> }[] = [
  { paper: KYBER_HLS, runner: async () => (await import("./kyber-hls/exchange.ts")).runHls },
  { paper: KYBER_METER, runner: async () => (await import("./kyber-meter/exchange.ts")).runMeter },
  {
    paper: DILITHIUM_UART,
    runner: async () => (await import("./dilithium-uart/operations.ts")).runDilithium,
  },
];

export const paperNamed = (name: string) =>
  PAPERS.find(({ paper }) => paper.name === name.toLowerCase());
