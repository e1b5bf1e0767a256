import { serveYosys } from "../verilog/service.ts";
import { parentThread } from "./port.ts";

serveYosys(parentThread, () => import("@yowasp/yosys"));
