import { parentPort } from "node:worker_threads";
import type { Port } from "../../base/workers/connection.ts";

export const parentThread: Port = {
  post: (message) => parentPort?.postMessage(message),
  listen: (receive) => parentPort?.on("message", receive),
};
