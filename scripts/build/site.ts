import { readFileSync } from "node:fs";
import { join } from "node:path";
import react from "@vitejs/plugin-react";
import { build, type InlineConfig, type Plugin } from "vite";
import { BENCH_SHEET_ASSET } from "../../kit/board/target.ts";
import { CHECKERS_VERSION } from "../../kit/labs/checkers.ts";
import { toHtml } from "../../kit/markdown.ts";
import { SERVICE_WORKER } from "../../kit/site/list.ts";
import { sealSite } from "../../kit/site/seal.ts";
import { DIST, ROOT } from "../setup/paths.mjs";
import { withProgress } from "../setup/steps.mjs";
import { buildAreas } from "./areas.ts";
import { buildBoard } from "./board.ts";
import { buildCocotb } from "./cocotb.ts";
import { buildCoreFigures } from "./core.ts";
import { buildExamples } from "./examples.ts";
import { buildHeaders } from "./headers.ts";
import { buildLabs } from "./labs.ts";
import { buildModels } from "./models.ts";
import { notesPlugins } from "./notes.ts";
import { ASSETS, publish, removeStaleAssets } from "./publish.ts";
import { buildPyodide } from "./pyodide.ts";
import { buildPython } from "./python.ts";
import { publishClang, publishYosys } from "./tools.ts";

/** That module reads pqlab's source from the disk, so a page gets only its result. */
const checkersVersion: Plugin = {
  name: "checkers-version",
  load: {
    filter: { id: /\/kit\/labs\/checkers\.ts$/ },
    handler: () => `export const CHECKERS_VERSION = "${CHECKERS_VERSION}";`,
  },
};

export const VITE: InlineConfig = {
  configFile: false,
  root: join(ROOT, "web"),
  // Relative addresses, so that the site works under any path of any host.
  base: "./",
  publicDir: ASSETS,
  plugins: [checkersVersion, notesPlugins(), react()],
  worker: { format: "es" },
  build: { outDir: DIST, emptyOutDir: true, chunkSizeWarningLimit: 700 },
};

const BENCH_SHEET = "docs/bench-sheet.md";

export async function buildAssets(): Promise<void> {
  await buildModels();
  await buildPyodide();
  buildPython();
  buildHeaders();
  buildLabs();
  buildBoard();
  publish(BENCH_SHEET_ASSET, JSON.stringify(toHtml(readFileSync(join(ROOT, BENCH_SHEET), "utf8"))));
  await Promise.all([buildExamples(), buildAreas()]);
  await buildCoreFigures();
  await buildCocotb();
  await publishYosys();
  await publishClang();
  removeStaleAssets();
}

/** One classic script, since not every browser runs a service worker as a module. */
async function buildServiceWorker(outDir: string): Promise<void> {
  const entry = join(ROOT, "web", "offline", "service-worker.ts");
  await build({
    configFile: false,
    publicDir: false,
    logLevel: "warn",
    build: {
      outDir,
      emptyOutDir: false,
      lib: { entry, name: "pqlab", formats: ["iife"], fileName: () => SERVICE_WORKER },
    },
  });
}

export async function buildSite(outDir: string = DIST): Promise<void> {
  await buildAssets();
  await withProgress(outDir === DIST ? "Building the site into dist/" : "Building the site", () =>
    build({ ...VITE, logLevel: "warn", build: { ...VITE.build, outDir } }),
  );
  await buildServiceWorker(outDir);
  sealSite(outDir);
}
