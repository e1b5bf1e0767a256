import { parentPort } from "node:worker_threads";
import { servePython } from "../python/python-service.ts";

servePython({
  post: (message) => parentPort?.postMessage(message),
  listen: (receive) => parentPort?.on("message", receive),
});
