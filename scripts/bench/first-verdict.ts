// What a student's first run of a hardware lab costs, from an empty cache.
import { readFileSync } from "node:fs";
import type { RequestListener } from "node:http";
import { extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { type Browser, chromium } from "@playwright/test";
import { readLabFiles } from "../../cli/disk/labs.ts";
import { launchOptions } from "../chromium.ts";
import { DIST } from "../setup/paths.mjs";
import { listen } from "../static.ts";
import { peakMegabytes } from "./memory.ts";

const CHEAP = { megabitsPerSecond: 20, shareOfTime: 1 / 3 };
const CHUNK_BYTES = 2 ** 16;
const SLICE_MILLISECONDS = 20;
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".wasm": "application/wasm",
};

/** A host that compresses and has ETags, behind one line that all downloads share. It counts what it sends. */
function hostBehind(megabitsPerSecond: number, sent: { bytes: number }): RequestListener {
  let freeAt = 0;
  return async ({ url = "/", headers }, response) => {
    const path = new URL(url, "http://localhost").pathname.replace(/\/$/, "/index.html");
    const etag = `"${path}"`;
    if (headers["if-none-match"] === etag) return void response.writeHead(304).end();
    const isZipped = /\.(gzip|zip|woff2)$/.test(path);
    const file = readFileSync(join(DIST, path));
    const body = isZipped ? file : gzipSync(file);
    response.writeHead(200, {
      "content-type": TYPES[extname(path)] ?? "application/octet-stream",
      "cache-control": "max-age=600",
      etag,
      ...(!isZipped && { "content-encoding": "gzip" }),
    });
    sent.bytes += body.length;
    for (let at = 0; at < body.length; at += CHUNK_BYTES) {
      const chunk = body.subarray(at, at + CHUNK_BYTES);
      freeAt =
        Math.max(freeAt, performance.now()) + (8 * chunk.length) / (1000 * megabitsPerSecond);
      if (Number.isFinite(megabitsPerSecond)) await sleep(freeAt - performance.now());
      response.write(chunk);
    }
    response.end();
  };
}

/** Chromium's own throttle leaves workers at full speed, so the tab's process is paused instead. */
async function slowDown(browser: Browser, signal: AbortSignal): Promise<void> {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send(
    "SystemInfo.getProcessInfo",
  );
  const tabs = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
  while (!signal.aborted) {
    for (const id of tabs) process.kill(id, "SIGSTOP");
    await sleep(SLICE_MILLISECONDS * (1 / CHEAP.shareOfTime - 1));
    for (const id of tabs) process.kill(id, "SIGCONT");
    await sleep(SLICE_MILLISECONDS);
  }
}

export async function measureFirstVerdict(isCheap: boolean) {
  const sent = { bytes: 0 };
  const done = new AbortController();
  const { server, url } = await listen(
    hostBehind(isCheap ? CHEAP.megabitsPerSecond : Number.POSITIVE_INFINITY, sent),
  );
  // A private window's cache is too small for Yosys, so it would be fetched again to be kept offline.
  const profile = await chromium.launchPersistentContext("", {
    ...launchOptions(),
    viewport: { width: 1280, height: 720 },
  });
  const browser = profile.browser() as Browser;
  let slowing: Promise<void> | undefined;
  try {
    const page = profile.pages()[0] ?? (await profile.newPage());
    page.setDefaultTimeout(600_000);
    // So that the cost waits to be asked for, as it does on a small machine.
    await page.addInitScript(() => Object.defineProperty(navigator, "deviceMemory", { value: 4 }));
    await page.goto(`${url}#/labs`);
    slowing = isCheap ? slowDown(browser, done.signal) : undefined;
    const solution = readLabFiles("keccak-round")["solution/keccak_round.sv"] ?? "";
    const seconds = async (work: () => Promise<unknown>): Promise<number> => {
      const started = performance.now();
      await work();
      return Number(((performance.now() - started) / 1000).toFixed(1));
    };
    const grade = async (code: string, score: number): Promise<void> => {
      await page.getByRole("textbox").fill(code);
      await page.getByRole("button", { name: "Run" }).click();
      await page.getByText(`${score} of 100`, { exact: true }).waitFor();
    };
    const first_verdict_seconds = await seconds(() =>
      page.goto(`${url}#/labs/keccak-round`).then(() => grade(solution.replace("~pi", "pi"), 0)),
    );
    const next_verdict_seconds = await seconds(() => grade(solution, 100));
    const figures = {
      download_megabytes: Number((sent.bytes / 1e6).toFixed(1)),
      peak_megabytes: await peakMegabytes(browser),
    };
    await page.getByRole("button", { name: "estimate its cost" }).click();
    const cost_seconds = await seconds(() => page.getByText("Estimated by Yosys").waitFor());
    return {
      name: `the Keccak lab${isCheap ? ", on a cheap laptop" : ""}`,
      first_verdict_seconds,
      next_verdict_seconds,
      ...figures,
      cost_seconds,
      peak_with_cost_megabytes: await peakMegabytes(browser),
    };
  } finally {
    done.abort();
    await slowing;
    await profile.close();
    server.close();
  }
}
