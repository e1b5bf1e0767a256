import type { Connection } from "../../base/workers/connection.ts";
import { ToolWorker } from "../../base/workers/tool-worker.ts";
import type { Platform } from "../platform.ts";
import type { Compilation } from "./compile.ts";
import { DESIGN_LIMITS } from "./limits.ts";
import type { Proof } from "./proof.ts";
import type { YosysService } from "./service.ts";
import type { DesignSource } from "./slang.ts";
import type { Synthesis } from "./synthesis.ts";

/** Yosys, in a worker that does one thing at a time. It starts on first use, and again after `stop`. */
export class VerilogTools {
  readonly #worker: ToolWorker<YosysService>;

  constructor(platform: Platform, onDownload: (fraction: number) => void = () => {}) {
    this.#worker = new ToolWorker<YosysService>(
      () => platform.startWorker("yosys"),
      onDownload,
      (api) => api.start(),
    );
  }

  start(): Promise<Connection<YosysService>> {
    return this.#worker.start();
  }

  compile(source: DesignSource, signal?: AbortSignal): Promise<Compilation> {
    return this.#worker.keptOrInTurn(JSON.stringify(source), (api) => api.compile(source), signal);
  }

  synthesize(source: DesignSource, signal?: AbortSignal): Promise<Synthesis> {
    const key = `synthesis of ${JSON.stringify(source)}`;
    return this.#worker.keptOrInTurn(key, (api) => api.synthesize(source), signal);
  }

  prove(
    source: DesignSource,
    specification: DesignSource,
    { signal, steps = DESIGN_LIMITS.stepsToProve }: { signal?: AbortSignal; steps?: number } = {},
  ): Promise<Proof> {
    return this.#worker.inTurn((api) => api.prove(source, specification, steps), signal);
  }

  stop(): void {
    this.#worker.stop();
  }
}
