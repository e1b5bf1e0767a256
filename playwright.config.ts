import { defineConfig } from "@playwright/test";
import { launchOptions } from "./scripts/chromium.ts";

export default defineConfig({
  testDir: "tests/browser",
  outputDir: "build/browser-tests",
  reporter: "list",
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
