import { parentPort } from "node:worker_threads";
import { commands, runLLVM, type Tree } from "@yowasp/clang";
import type { ClangReply, ClangRequest } from "./clang.ts";

// Loading reports on standard output unless it is told otherwise.
await runLLVM(undefined, {}, { fetchProgress() {} });

parentPort?.on("message", async ({ args, files, output }: ClangRequest) => {
  let log = "";
  const collect = (bytes: Uint8Array | null): void => {
    if (bytes) log += new TextDecoder().decode(bytes);
  };
  const reply = (message: ClangReply): void => parentPort?.postMessage(message);
  try {
    const options = { stdout: collect, stderr: collect, decodeASCII: false };
    const tree = (await commands["clang++"]([...args, "-o", output], files, options)) as Tree;
    reply({ result: tree[output] as Uint8Array });
  } catch (error) {
    reply({ log: log || String(error) });
  }
});
