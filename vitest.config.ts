import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{kit,wasm,scripts}/**/*.test.ts"],
    // Most tests start Python, which takes seconds on a busy machine.
    testTimeout: 180_000,
    hookTimeout: 60_000,
    maxWorkers: 2,
  },
});
