import { serveYosys } from "../../wasm/yosys/service.ts";
import { serveDownloadedTool } from "./tool.ts";

serveDownloadedTool("Yosys", serveYosys);
