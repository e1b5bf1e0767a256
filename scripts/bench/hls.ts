// From an edit of the NTT's C++ to its co-simulated cycles, against clang alone on the same files.
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { median } from "es-toolkit";
import type { Outcome } from "../../cli/context.ts";
import { loadClang } from "../../cli/disk/clang.ts";
import { nodePlatform } from "../../cli/platform/platform.ts";
import { HlsTools } from "../../hls/tools.ts";
import { attempt } from "../../kit/drivers/hls/replay.ts";
import { VerilogTools } from "../../wasm/yosys/tools.ts";
import { ROOT } from "../setup/paths.mjs";

const SOURCES = [
  "labs/hls-ntt-fast/solution/ntt.cpp",
  "labs/hls-ntt-fast/supplied/zetas.h",
  "scripts/rigs/ntt_bench.cpp",
];
const PEER = [
  "--target=wasm64",
  "-std=c++17",
  "-O0",
  "-w",
  "-nostdinc",
  "-Iinclude",
  "-nostdlib",
  "-Wl,--no-entry,--allow-undefined,--export-all",
];
const WARM_UPS = 3;
const RUNS = 7;
const TARGET = 3;

async function seconds(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  if (!(await work())) throw new Error("the NTT did not build");
  return (performance.now() - began) / 1000;
}

export async function benchHls(): Promise<Outcome> {
  const original = Object.fromEntries(
    SOURCES.map((path) => [basename(path), readFileSync(join(ROOT, path), "utf8")]),
  );
  const hls = new HlsTools(nodePlatform);
  const tools = new VerilogTools(nodePlatform);
  const clang = await loadClang();
  const ours: number[] = [];
  const peers: number[] = [];
  for (let run = 0; run < WARM_UPS + RUNS; run++) {
    // Each edit moves every line, so the Verilog is new too.
    const files = { ...original, "ntt.cpp": "\n".repeat(run) + original["ntt.cpp"] };
    const unit = {
      ...files,
      include: clang.headers,
      "unit.cpp": '#include "ntt.cpp"\n#include "ntt_bench.cpp"',
    };
    ours.push(
      await seconds(
        async () => (await attempt(hls, tools, { files, top: "dut" })).replay?.latencies[0],
      ),
    );
    peers.push(await seconds(async () => (await clang.run([...PEER, "unit.cpp"], unit)).output));
  }
  hls.stop();
  tools.stop();
  const ours_s = median(ours.slice(WARM_UPS));
  const clang_s = median(peers.slice(WARM_UPS));
  const time_over_clang = ours_s / clang_s;
  return {
    ok: time_over_clang <= TARGET,
    json: { time_over_clang, ours_s, clang_s },
    text: `Edit to cycles: ${ours_s.toFixed(2)} s. clang alone: ${clang_s.toFixed(2)} s. Ratio: ${time_over_clang.toFixed(2)}`,
  };
}
