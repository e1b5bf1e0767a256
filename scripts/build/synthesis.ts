// Yosys for the build's own estimates, which have no limit on their work.
import { availableParallelism } from "node:os";
import PQueue from "p-queue";
import { nodePlatform } from "../../cli/platform/platform.ts";
import manifest from "../../package.json" with { type: "json" };
import type { DesignSource } from "../../wasm/yosys/slang.ts";
import { VerilogTools } from "../../wasm/yosys/tools.ts";
import { contentHash } from "../setup/steps.mjs";
import { codeHash } from "./code-hash.ts";

/** Each Yosys takes about 1 GB. */
const MAX_WORKERS = 3;
const queue = new PQueue({ concurrency: Math.min(availableParallelism(), MAX_WORKERS) });

type Yosys = Awaited<ReturnType<VerilogTools["start"]>>["api"];

export function withYosys<Result>(work: (yosys: Yosys) => Promise<Result>): Promise<Result> {
  return queue.add(async () => {
    const tools = new VerilogTools(nodePlatform);
    try {
      return await work((await tools.start()).api);
    } finally {
      tools.stop();
    }
  });
}

export function synthesisHash(source: DesignSource): string {
  return contentHash(
    JSON.stringify(source),
    manifest.dependencies["@yowasp/yosys"],
    codeHash("wasm/yosys/synthesis.ts"),
  );
}
