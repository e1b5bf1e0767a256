// What a long ML-DSA-87 signature on the blocks does to the page while it runs, and what it keeps.

import type { Browser } from "@playwright/test";
import { sum } from "es-toolkit";
import { peakMegabytes } from "./memory.ts";

/** With the example's seeds this takes 18 attempts, where 4 are usual. */
const UNLUCKY_MESSAGE = "Pay Bob 23";

export async function measureSignature(browser: Browser, url: string) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  const session = await page.context().newCDPSession(page);
  async function heapBytes(): Promise<number> {
    await session.send("HeapProfiler.collectGarbage");
    return (await session.send("Runtime.getHeapUsage")).usedSize;
  }
  const settled = async (): Promise<void> => {
    await page.locator(".scrubber").waitFor({ timeout: 120_000 });
    await page.locator("progress").waitFor({ state: "detached", timeout: 120_000 });
  };
  await page.goto(`${url}#/dsa?scene=5&set=ML-DSA-87`);
  await settled();
  const before = await heapBytes();
  await page.getByRole("textbox", { name: "Message" }).fill(UNLUCKY_MESSAGE);
  const gaps = await page.evaluate(async () => {
    const times = [await new Promise<number>(requestAnimationFrame)];
    do times.push(await new Promise<number>(requestAnimationFrame));
    while (document.querySelector("progress"));
    return times.slice(1).map((time, at) => time - (times[at] ?? 0));
  });
  await settled();
  const milliseconds = sum(gaps);
  const result = {
    name: "an unlucky ML-DSA-87 signature",
    attempts: await page.locator(".attempts tbody tr").count(),
    seconds: Number((milliseconds / 1000).toFixed(1)),
    frames_a_second: Math.round((1000 * gaps.length) / milliseconds),
    longest_frame_milliseconds: Math.round(Math.max(...gaps)),
    trace_megabytes: Number((((await heapBytes()) - before) / 1e6).toFixed(1)),
    peak_megabytes: await peakMegabytes(browser),
  };
  await page.close();
  return result;
}
