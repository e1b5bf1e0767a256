import { defineConfig } from "@playwright/test";
import { launchOptions } from "./scripts/chromium.ts";
import { IS_FULL } from "./scripts/rigs/full.ts";

export default defineConfig({
  testDir: "tests/browser",
  outputDir: "build/browser-tests",
  reporter: "list",
  grepInvert: IS_FULL ? undefined : /@full/,
  workers: 2,
  fullyParallel: true,
  timeout: 180_000,
  expect: { timeout: 45_000 },
  use: {
    viewport: { width: 1280, height: 720 },
    launchOptions: launchOptions(),
    // One would hide requests from page.route. offline.spec.ts allows it.
    serviceWorkers: "block",
  },
});
