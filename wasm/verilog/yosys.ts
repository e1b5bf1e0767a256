// Runs Yosys scripts, inside the worker that holds Yosys.
import type { Command, Tree } from "@yowasp/yosys";
import { unsignedLeb } from "../netlist/emit.ts";
import type { Files } from "./diagnostic.ts";
import { DESIGN_LIMITS } from "./limits.ts";

export interface YosysRun {
  ok: boolean;
  /** Standard output and error, without colours. It is empty if there was too much. */
  log: string;
  /** Those that the script wrote. */
  read(name: string): string;
}

export type Yosys = (script: string, files: Files) => Promise<YosysRun>;

const MAX_LOG_BYTES = 2 ** 27;
const [PAGE_BYTES, MEMORY_SECTION] = [65_536, 5];
/** The memory section lies within this much of the start. */
const HEAD_BYTES = 2 ** 20;

/** Rewrites a module's `memory min` as `memory min max`. Yosys's own has no maximum. */
function withMemoryLimit(head: Uint8Array, megabytes: number): Uint8Array[] {
  let at = 8;
  const readLeb = (): number => {
    const byte = head[at++] ?? 0;
    return byte < 128 ? byte : byte - 128 + 128 * readLeb();
  };
  while (at < head.length) {
    const [start, id, size] = [at, readLeb(), readLeb()];
    const end = at + size;
    if (id === MEMORY_SECTION) {
      const [, , minimum] = [readLeb(), readLeb(), readLeb()];
      const limits = [
        1,
        1,
        ...unsignedLeb(minimum),
        ...unsignedLeb((megabytes * 2 ** 20) / PAGE_BYTES),
      ];
      return [
        head.subarray(0, start),
        Uint8Array.of(id, limits.length, ...limits),
        head.subarray(end),
      ];
    }
    at = end;
  }
  return [head];
}

function limitMemoryOfModules(): void {
  const { compileStreaming } = WebAssembly;
  WebAssembly.compileStreaming = async (source) => {
    let head: Uint8Array<ArrayBuffer>[] | undefined = [];
    async function passHead(output: TransformStreamDefaultController): Promise<void> {
      const bytes = new Uint8Array(await new Blob(head).arrayBuffer());
      for (const part of withMemoryLimit(bytes, DESIGN_LIMITS.toolMegabytes)) output.enqueue(part);
      head = undefined;
    }
    const limiter = new TransformStream<Uint8Array<ArrayBuffer>>({
      async transform(chunk, output) {
        if (!head) return output.enqueue(chunk);
        const room = HEAD_BYTES - head.reduce((sum, { length }) => sum + length, 0);
        head.push(chunk.subarray(0, room));
        if (chunk.length <= room) return;
        await passHead(output);
        output.enqueue(chunk.subarray(room));
      },
      flush: (output) => head && passHead(output),
    });
    const headers = { "content-type": "application/wasm" };
    return compileStreaming(new Response((await source).body?.pipeThrough(limiter), { headers }));
  };
}

export async function startYosys(
  run: Command,
  onDownload: (fraction: number) => void,
): Promise<Yosys> {
  limitMemoryOfModules();
  let percent = 0;
  await run(["-V"], undefined, {
    stdout: null,
    fetchProgress({ doneLength, totalLength }) {
      const now = Math.floor((100 * doneLength) / totalLength);
      if (now > percent) onDownload(now / 100);
      percent = now;
    },
  });
  onDownload(1);
  return async (script, files) => {
    const decoder = new TextDecoder();
    let [log, size, ok] = ["", 0, true];
    const hear = (bytes: Uint8Array | null): void => {
      size += bytes?.length ?? 0;
      if (bytes) log = size > MAX_LOG_BYTES ? "" : log + decoder.decode(bytes, { stream: true });
    };
    let tree: Tree | undefined;
    try {
      const options = { stdout: hear, stderr: hear, decodeASCII: false };
      tree = await run(["-QT", "-p", script], files, options);
    } catch (error) {
      [ok, tree] = [false, (error as { files?: Tree }).files];
      // No files come back from a crash.
      if (!tree) log += "\nERROR: it crashed. Is an expression nested very deeply?";
    }
    return {
      ok,
      // biome-ignore lint/suspicious/noControlCharactersInRegex: these are terminal colours
      log: log.replace(/\x1b\[[\d;]*m/g, ""),
      read(name) {
        const file = tree?.[name];
        return file instanceof Uint8Array ? new TextDecoder().decode(file) : "";
      },
    };
  };
}

/**
 * The JSON object in a log whose first key is `key`, or "". Large output goes through the log,
 * because the time to write a file grows with the square of its size.
 */
export function objectIn({ log }: YosysRun, key: string): string {
  const start = log.lastIndexOf(`\n{\n  "${key}"`);
  return start < 0 ? "" : log.slice(start, log.indexOf("\n}", start) + 2);
}

/** Why a script failed, as a sentence. */
export function failureOf({ log }: YosysRun): string {
  const said = /ERROR: (.*)/.exec(log.slice(-5000))?.[1]?.slice(0, 300) ?? "it gave no reason.";
  return said.includes("bad_alloc")
    ? `The design is too large: Yosys needs over ${DESIGN_LIMITS.toolMegabytes} MB for it.`
    : `Yosys failed: ${said}`;
}
