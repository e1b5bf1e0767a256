import { serveHls } from "../../hls/service.ts";
import { serveDownloadedTool } from "./tool.ts";

serveDownloadedTool("clang", serveHls);
