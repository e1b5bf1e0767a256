import { serveYosys } from "../../wasm/yosys/service.ts";
import { parentThread } from "./port.ts";

serveYosys(parentThread, () => import("@yowasp/yosys"));
