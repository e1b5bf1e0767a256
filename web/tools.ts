// The Yosys that pages compile with. It is apart from services.ts, so that first pictures need not load it.
import { VerilogTools } from "../wasm/verilog/tools.ts";
import { platform, yosysDownload } from "./services.ts";

export const tools = new VerilogTools(platform, yosysDownload.set);
