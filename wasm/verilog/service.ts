// Runs in a worker that holds Yosys.
import type { Command } from "@yowasp/yosys";
import { type Port, serve } from "../workers.ts";
import { type Compilation, compile } from "./compile.ts";
import { type Proof, prove } from "./proof.ts";
import type { DesignSource } from "./slang.ts";
import { type Synthesis, synthesize } from "./synthesis.ts";
import { startYosys, type Yosys } from "./yosys.ts";

export interface YosysService {
  start(): Promise<void>;
  compile(source: DesignSource): Promise<Compilation>;
  synthesize(source: DesignSource): Promise<Synthesis>;
  prove(source: DesignSource, specification: DesignSource): Promise<Proof>;
}

export interface YosysHost {
  downloaded(fraction: number): void;
}

export function serveYosys(port: Port, load: () => Promise<{ runYosys: Command }>): void {
  let yosys: Yosys;
  const service: YosysService = {
    async start() {
      yosys = await startYosys(
        (await load()).runYosys,
        (fraction) => void host.downloaded(fraction),
      );
    },
    compile: (source) => compile(yosys, source),
    synthesize: (source) => synthesize(yosys, source),
    prove: (source, specification) => prove(yosys, source, specification),
  };
  const host = serve<YosysHost>(port, service);
}
