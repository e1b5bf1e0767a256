// Runs in a worker that holds Yosys.
import type { Command } from "@yowasp/yosys";
import { type Port, serve } from "../workers.ts";
import { type Compilation, compile } from "./compile.ts";
import { type Proof, prove } from "./proof.ts";
import type { DesignSource } from "./slang.ts";
import { type Area, type Synthesis, synthesize, synthesizeParts } from "./synthesis.ts";
import { startYosys, type Yosys } from "./yosys.ts";

export interface YosysService {
  start(): Promise<void>;
  compile(source: DesignSource): Promise<Compilation>;
  synthesize(source: DesignSource): Promise<Synthesis>;
  synthesizeParts(source: DesignSource): Promise<Record<string, Area>>;
  prove(source: DesignSource, specification: DesignSource): Promise<Proof>;
}

export interface YosysHost {
  downloaded(fraction: number): void;
}

const WARM_UP = {
  top: "w",
  files: {
    "w.sv":
      "module w(input c, input [7:0] a, output logic [7:0] y); always_ff @(posedge c) if (a) y <= y * a ^ a >> 1; endmodule",
  },
};

export function serveYosys(port: Port, load: () => Promise<{ runYosys: Command }>): void {
  let yosys: Yosys;
  const service: YosysService = {
    async start() {
      yosys = await startYosys(
        (await load()).runYosys,
        (fraction) => void host.downloaded(fraction),
      );
      // The engine compiles Yosys's code as it is first used, which would slow the first verdict.
      await compile(yosys, WARM_UP);
    },
    compile: (source) => compile(yosys, source),
    synthesize: (source) => synthesize(yosys, source),
    synthesizeParts: (source) => synthesizeParts(yosys, source),
    prove: (source, specification) => prove(yosys, source, specification),
  };
  const host = serve<YosysHost>(port, service);
}
