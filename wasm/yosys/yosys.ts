// Runs Yosys scripts, inside the worker that holds Yosys.

import type { Command, Tree } from "@yowasp/yosys";
import type { Diagnostic } from "../../base/diagnostic.ts";
import type { Files } from "../../base/files.ts";
import { showSteps } from "../meter/meter.ts";
import { meterTool } from "../meter/tool.ts";
import { downloadProgress, ToolOutput } from "../yowasp.ts";
import { DESIGN_LIMITS } from "./limits.ts";
import { setTreeSettings } from "./tree-settings.ts";

export interface YosysRun {
  ok: boolean;
  /** The steps that it was allowed, if it used them all. */
  spent?: number;
  /** It trapped, and left neither files nor a reason. */
  hasCrashed: boolean;
  isOutOfMemory?: boolean;
  /** Standard output and error, without colours. It is empty if there was too much. */
  log: string;
  /** Those that the script wrote. */
  read(name: string): string;
}

export type Yosys = (script: string, files: Files, maxLogBytes?: number) => Promise<YosysRun>;

const MAX_LOG_BYTES = 2 ** 27;

/** What it returns gives a Yosys whose every run may take so many steps. */
export async function startYosys(
  run: Command,
  onDownload: (fraction: number) => void,
): Promise<(steps: number) => Yosys> {
  const metered = meterTool("Yosys", DESIGN_LIMITS.toolMegabytes, setTreeSettings);
  await run(["-V"], undefined, { stdout: null, fetchProgress: downloadProgress(onDownload) });
  onDownload(1);

  async function runScript(
    steps: number,
    script: string,
    files: Files,
    maxLogBytes = MAX_LOG_BYTES,
  ): Promise<YosysRun> {
    const log = new ToolOutput(maxLogBytes);
    const options = { stdout: log.write, stderr: log.write, decodeASCII: false };
    const result = await metered(steps, () => run(["-QT", "-p", script], files, options));
    let tree: Tree | undefined;
    if (result.ended === "returned") tree = result.value;
    if (result.ended === "threw") tree = (result.error as { files?: Tree }).files;
    return {
      ok: result.ended === "returned",
      hasCrashed: result.ended === "threw" && result.error instanceof WebAssembly.RuntimeError,
      isOutOfMemory: result.ended === "out of memory",
      spent: result.ended === "spent" ? steps : undefined,
      // biome-ignore lint/suspicious/noControlCharactersInRegex: these are terminal colours
      log: log.text().replace(/\x1b\[[\d;]*m/g, ""),
      read(name) {
        const file = tree?.[name];
        return file instanceof Uint8Array ? new TextDecoder().decode(file) : "";
      },
    };
  }

  return (steps) => runScript.bind(undefined, steps);
}

/**
 * The JSON object in a log whose first key is `key`, or "". Large output goes through the log,
 * because the time to write a file grows with the square of its size.
 */
export function objectIn({ log }: YosysRun, key: string): string {
  const start = log.lastIndexOf(`\n{\n  "${key}"`);
  return start < 0 ? "" : log.slice(start, log.indexOf("\n}", start) + 2);
}

/** What `--dump-ast` wrote, which is one line, or "". */
export function treeIn({ log }: YosysRun): string {
  const start = log.indexOf('{"name":"$root"');
  return start < 0 ? "" : log.slice(start, log.indexOf("\n", start));
}

/** Why a script failed, as a sentence, and the limit that it met, if any. */
export function failureOf({
  log,
  spent,
  hasCrashed,
  isOutOfMemory,
}: YosysRun): Pick<Diagnostic, "message" | "limit"> {
  if (spent)
    return { message: `Time limit: Yosys was stopped after ${showSteps(spent)}.`, limit: "work" };
  const otherwise = hasCrashed
    ? "the design is nested too deeply for it. Split its longest expression, or its longest chain of if and else."
    : "it gave no reason.";
  const said = /ERROR: (.*)/.exec(log.slice(-5000))?.[1]?.slice(0, 300) ?? otherwise;
  if (/^(Assert|Abort|Feature unimplemented|Internal)/.test(said))
    return {
      message: "Yosys failed: something in this design has no form in hardware that it knows.",
    };
  if (!isOutOfMemory && !said.includes("bad_alloc")) return { message: `Yosys failed: ${said}` };
  const message = `The design is too large: Yosys needs over ${DESIGN_LIMITS.toolMegabytes} MB for it.`;
  return { message, limit: "memory" };
}
