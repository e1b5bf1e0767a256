// The entry of every thread. The sandbox is a process instead: see sandbox-process.ts.
import { parentPort, workerData } from "node:worker_threads";
import type { Port } from "../../base/workers/connection.ts";
import { serveAs } from "../../hls/workers.ts";

const port: Port = {
  post: (message) => parentPort?.postMessage(message),
  listen: (receive) => parentPort?.on("message", receive),
};

await serveAs(workerData, port, {
  yosys: () => import("@yowasp/yosys"),
  clang: () => import("@yowasp/clang"),
});
