import { constants } from "node:fs";
import { serveSandbox } from "../../wasm/python/sandbox-service.ts";

// Pyodide asks for the file constants this way, which Node's permission model forbids.
Object.assign(process, { binding: () => ({ fs: constants }) });
// The permission model does not cover signals.
Object.assign(process, { kill: undefined, _kill: undefined });

serveSandbox({
  post: (message) => process.send?.(message),
  listen: (receive) => process.on("message", receive),
});
