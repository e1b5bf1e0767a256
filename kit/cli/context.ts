import {
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import type { Platform } from "../../wasm/platform.ts";
import type { LibraryDesign } from "../hls/library.ts";
import { decodeText, InputError } from "../input.ts";

/** What a command ends with. `json` is printed under --json, and `text` otherwise. */
export interface Outcome {
  ok: boolean;
  json: object;
  text: string;
}

/** What the command needs from the checkout or package that it runs in. */
export interface Context {
  platform: Platform;
  /** Compiles the RTL models, if they are out of date. */
  buildModels(): Promise<void>;
  /** Fetches cocotb for Pyodide, if it is not there. */
  buildCocotb?(): Promise<void>;
  /** Estimates the area of a paper's hardware, if that is out of date. */
  buildAreas?(paper: string): Promise<void>;
  /** Compiles designs of hls/blocks into assets, if those are out of date. */
  buildCompiled?(names: readonly LibraryDesign[]): Promise<unknown>;
  /** The sources of a model in rtl/. */
  readRtl?(model: string): Promise<Record<string, string>>;
  /** Gathers the shell, the Tcl and the labs that go on a board. */
  buildBoard?(): Promise<void>;
  /** The folder of the standard site. A checkout builds one first, apart from its dist/. */
  siteFolder(): Promise<string>;
  /** Serves a folder to this machine only, and gives its address. The process then stays alive. */
  serve(folder: string, port?: string): Promise<string>;
  /** The path of a .tgz of this pqlab, as `npm pack` makes it. */
  packed(): Promise<string>;
  /** What this machine lacks, and how to get it. */
  doctor(): Promise<Outcome>;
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

function writing(path: string, write: () => void): void {
  try {
    write();
  } catch (error) {
    throw new InputError(`cannot write ${path}: ${(error as NodeJS.ErrnoException).code}`);
  }
}

export function writeOutput(path: string, text: string, { withFolders = false } = {}): void {
  writing(path, () => {
    if (withFolders) mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  });
}

/** In one move, so that a failure neither loses what the file held nor leaves a part behind. */
export function writeWhole(path: string, content: string | Uint8Array): void {
  const real = existsSync(path) ? realpathSync(path) : path;
  const part = `${real}.${process.pid}.part`;
  try {
    writeFileSync(part, content);
    renameSync(part, real);
  } finally {
    rmSync(part, { force: true });
  }
}

export function replaceFile(path: string, content: string | Uint8Array): void {
  writing(path, () => writeWhole(path, content));
}

/** The first column is set left, and the others right. */
export function columns(rows: readonly string[][]): string[] {
  const widths =
    rows[0]?.map((_, at) => Math.max(...rows.map((row) => row[at]?.length ?? 0))) ?? [];
  const aligned = (cell: string, at: number): string =>
    at ? cell.padStart(widths[at] ?? 0) : cell.padEnd(widths[at] ?? 0);
  return rows.map((row) => row.map(aligned).join("  "));
}

/** Users' text must not reach a terminal as control codes. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, "�");
}
