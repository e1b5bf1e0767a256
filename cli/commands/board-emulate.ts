// `pqlab board emulate`.

import { fingerprint, freshSeed } from "../../base/fingerprint.ts";
import { type Faults, parseDrop, parseLatency } from "../../kit/board/faults.ts";
import { startVirtualBoard, virtualPort } from "../../kit/board/virtual-port.ts";
import { parseBaud } from "../../kit/drivers/uart.ts";
import type { Context, Outcome } from "../context.ts";
import { type SpeedOptions, withDesign } from "../inputs/design.ts";
import { checkLinkPath, serveTerminal } from "../ports/terminal.ts";
import { printable } from "../print.ts";

interface Options extends SpeedOptions {
  link: string;
  latencyMs?: string;
  drop?: string;
  actualBaud?: string;
  seed?: string;
}

const optional = (text: string | undefined, parse: (text: string) => number) =>
  text === undefined ? undefined : parse(text);

/** Its outcome comes once the terminal is ready. The terminal then keeps the process alive. */
export function emulateCommand(
  context: Context,
  id: string,
  paths: readonly string[],
  { link, latencyMs, drop, actualBaud, seed = freshSeed(), ...speeds }: Options,
): Promise<Outcome> {
  const faults: Faults = {
    latencyMs: optional(latencyMs, parseLatency),
    dropOneIn: optional(drop, parseDrop),
    actualBaud: optional(actualBaud, parseBaud),
    seed: fingerprint(seed),
  };
  checkLinkPath(link);
  return withDesign(context, id, paths, speeds, async (wrapped, { tools }) => {
    const { baud } = wrapped.speeds;
    const board = await startVirtualBoard(tools, wrapped, faults);
    await serveTerminal(link, virtualPort(board, { ...faults, baud }), (cause) => {
      console.error(`pqlab: ${printable(cause)}`);
      process.exitCode = 1;
    });
    const json = { link, lab: wrapped.target.id, design_hash: wrapped.hash, baud, seed };
    return { ok: true, json, text: `A virtual board is at ${link}. Ctrl+C stops it.` };
  });
}
