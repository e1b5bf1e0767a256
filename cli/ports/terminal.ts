// Puts a port on a pseudo-terminal. Node cannot open one, so terminal.py does.
import { spawn } from "node:child_process";
import { existsSync, lstatSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "../../base/errors.ts";
import type { Opener } from "../../kit/board/link.ts";

/** A link to nothing is what a killed emulator leaves, and may be replaced. */
export function checkLinkPath(path: string): void {
  if (existsSync(path)) throw new InputError(`${path} exists already: choose another path`);
  if (!existsSync(dirname(path))) throw new InputError(`there is no folder ${dirname(path)}`);
}

/** Resolves once `path` is there. It is removed when this process ends. */
export async function serveTerminal(
  path: string,
  opener: Opener,
  onEnd: (cause: string) => void,
): Promise<void> {
  checkLinkPath(path);
  if (lstatSync(path, { throwIfNoEntry: false })) rmSync(path);
  // Detached, so that Ctrl+C reaches only this process, whose end closes the helper's input.
  const helper = spawn("python3", [join(import.meta.dirname, "terminal.py"), path], {
    detached: true,
  });
  const port = await opener({
    data: (bytes) => helper.stdin.write(bytes),
    ended(cause) {
      onEnd(cause);
      helper.stdin.end();
    },
  });
  helper.stdout.on("data", (bytes) => port.write(bytes));
  helper.stdin.on("error", () => port.close());
  const said = await new Promise<string>((resolve) => {
    helper.stderr.once("data", (text) => resolve(String(text).trim()));
    helper.once("error", ({ message }) => resolve(`it needs python3 (${message})`));
  });
  if (said !== "ready") throw new InputError(`cannot make a terminal at ${path}: ${said}`);
  process.once("exit", () => rmSync(path, { force: true }));
}
