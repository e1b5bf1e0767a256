// The Yosys and clang that pages compile with. They are apart, so that first pictures need not load them.
import { HlsTools } from "../../hls/tools.ts";
import { VerilogTools } from "../../wasm/yosys/tools.ts";
import { clangDownload, platform, yosysDownload } from "./services.ts";

export const tools = new VerilogTools(platform, yosysDownload.set);
export const hls = new HlsTools(platform, clangDownload.set);
