// `pqlab board verify`.
import { existsSync } from "node:fs";
import { Python } from "../../wasm/python/python.ts";
import {
  appendCheckoffs,
  CHECKOFFS_FILE,
  checkoffOf,
  MAX_CHECKOFFS_MEGABYTES,
  readCheckoffs,
} from "../board/checkoffs.ts";
import { isVerdict, withRecord } from "../board/record.ts";
import { designHash } from "../board/target.ts";
import { headline, timingRows } from "../board/timing.ts";
import { type Verification, verifyOn } from "../board/verify.ts";
import { InputError } from "../input.ts";
import { MAX_ARCHIVE_MEGABYTES, parseArchive } from "../labs/archive.ts";
import type { Enrolment } from "../labs/variants.ts";
import { baudOf, findTarget, readDesignFiles, say } from "./board-design.ts";
import { type Context, columns, type Outcome, readTextFile, replaceFile } from "./context.ts";
import { serialPort } from "./serial.ts";
import type { VariantOptions } from "./variant-options.ts";

interface Options extends VariantOptions {
  port: string;
  baud?: string;
  seed?: string;
  design?: string[];
  submission?: string;
  checkoffs?: string;
  by?: string;
}

const readArchive = (path: string) => parseArchive(readTextFile(path, MAX_ARCHIVE_MEGABYTES), path);
const readList = (path: string): string =>
  existsSync(path) ? readTextFile(path, MAX_CHECKOFFS_MEGABYTES) : "";

function recordIn(path: string, result: Verification): string {
  const archive = readArchive(path);
  const entry = archive.labs[result.lab];
  if (entry) entry.work = withRecord(entry.work, result);
  replaceFile(path, JSON.stringify(archive, null, 1));
  return `Recorded in ${path}, marked ${result.source}.`;
}

function checkOff(
  result: Verification,
  student: string,
  path: string,
  by = "",
  enrolment?: Enrolment,
): string {
  replaceFile(
    path,
    appendCheckoffs(readList(path), [checkoffOf(result, student, by, enrolment)], path),
  );
  return `Added a row for ${student} to ${path}.`;
}

function summarise(result: Verification): string[] {
  const rows = timingRows(result);
  const table = rows.map(({ name, found, predicted }) => [name, found, predicted]);
  return [
    `${result.passed ? "✓" : "✕"} ${headline(result)}. ${result.message}`,
    ...(rows.length ? ["", ...columns([["", "found", "predicted"], ...table]), ""] : []),
    ...rows.map(({ name, how }) => `${name}: ${how}`),
    ...(isVerdict(result) ? [`Design ${result.design_hash}, seed ${result.seed}`] : []),
  ];
}

export async function verifyCommand(
  context: Context,
  id: string,
  options: Options,
): Promise<Outcome> {
  const { port, seed, design = [], submission, student, checkoffs = CHECKOFFS_FILE, by } = options;
  const [baud, isVariant] = [baudOf(options), options.variantSeed !== undefined];
  const { target } = await findTarget(context, id, isVariant ? options : {});
  const paths = submission ? [submission] : design;
  const hash = paths.length ? designHash(target, readDesignFiles(target, paths)) : undefined;
  // A file that cannot take the result is refused before the run, not after it.
  if (submission) readArchive(submission);
  // Students give their own id to choose a variant, with no design to check off.
  const isCheckoff =
    (student !== undefined && (!isVariant || Boolean(hash))) || options.checkoffs !== undefined;
  if (isCheckoff && !(student?.trim() && hash))
    throw new InputError("a check-off needs --student ID, and --design with that student’s files");
  if (isCheckoff) readCheckoffs(readList(checkoffs), checkoffs);
  if (!target.boardSource) await context.buildCocotb?.();
  const python = new Python(context.platform);
  const how = { hash, seed, onProgress: say };
  const result = await verifyOn(serialPort(port, baud), baud, python, target, how).finally(() =>
    python.stop(),
  );
  const lines = summarise(result);
  if (isVerdict(result) && submission) lines.push(recordIn(submission, result));
  if (isVerdict(result) && isCheckoff && student)
    lines.push(checkOff(result, student, checkoffs, by, target.enrolment));
  return { ok: result.passed, json: result, text: lines.join("\n") };
}
