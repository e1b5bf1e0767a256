import { readFileSync } from "node:fs";
import type { Browser } from "@playwright/test";

/** The peak resident memory of the largest tab, workers included. Only Linux tells it. */
export async function peakMegabytes(browser: Browser): Promise<number | null> {
  if (process.platform !== "linux") return null;
  const { processInfo } = await (await browser.newBrowserCDPSession()).send(
    "SystemInfo.getProcessInfo",
  );
  const peaks = processInfo
    .filter(({ type }) => type === "renderer")
    .map(({ id }) =>
      Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))?.[1]),
    );
  return Math.round(Math.max(...peaks) / 1024);
}
