import { serveHls } from "../../hls/service.ts";
import { parentThread } from "./port.ts";

serveHls(parentThread, () => import("@yowasp/clang"));
