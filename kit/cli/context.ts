import { readFileSync, statSync } from "node:fs";
import type { Platform } from "../../wasm/platform.ts";
import { decodeText, InputError } from "../input.ts";

/** What a command ends with. `json` is printed under --json, and `text` otherwise. */
export interface Outcome {
  ok: boolean;
  json: object;
  text: string;
}

/** What the command needs from the checkout that it runs in. */
export interface Context {
  platform: Platform;
  /** Compiles the RTL models, if they are out of date. */
  buildModels(): Promise<void>;
  /** Fetches cocotb for Pyodide, if it is not there. */
  buildCocotb?(): Promise<void>;
  /** Estimates the area of a paper's hardware, if that is out of date. */
  buildAreas?(paper: string): Promise<void>;
  benchmarks: Record<string, () => Promise<Outcome>>;
}

const FILE_PROBLEMS: Record<string, string> = {
  ENOENT: "there is no such file",
  ENOTDIR: "there is no such file",
  EACCES: "permission is denied",
};

export function readTextFile(path: string, maxMegabytes: number): string {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) throw new InputError(`${path} is not a file`);
    if (stats.size > maxMegabytes * 2 ** 20) {
      throw new InputError(`${path} is over the limit of ${maxMegabytes} MB`);
    }
    return decodeText(readFileSync(path), path);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (!code) throw error;
    throw new InputError(`cannot read ${path}: ${FILE_PROBLEMS[code] ?? code}`);
  }
}

/** Users' text must not reach a terminal as control codes. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, "�");
}
