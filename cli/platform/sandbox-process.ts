import { constants } from "node:fs";
import { answerProcessBinding } from "../../wasm/python/internals.ts";
import { serveSandbox } from "../../wasm/python/sandbox-service.ts";

answerProcessBinding(process, constants);
// The permission model does not cover signals.
Object.assign(process, { kill: undefined, _kill: undefined });

serveSandbox({
  post: (message) => process.send?.(message),
  listen: (receive) => process.on("message", receive),
});
