// `pqlab board build`.

import { existsSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { isEqual } from "es-toolkit";
import { InputError } from "../../base/errors.ts";
import { type Build, buildBitstream } from "../../kit/board/bitstream.ts";
import * as words from "../../kit/board/routed-words.ts";
import { verifyingCommand } from "../../kit/board/target.ts";
import { loadingCommand, ULX3S_PORT } from "../../kit/board/ulx3s.ts";
import { BOARDS, isEcp5, NEVER_ON_ULX3S } from "../../kit/design/boards.ts";
import type { RoutedReport, RoutedStep } from "../../wasm/ecp5/report.ts";
import { Router } from "../../wasm/ecp5/router.ts";
import type { Context, Outcome } from "../context.ts";
import { namesInOutputFolder, replaceFile, writing } from "../disk/files.ts";
import { type SpeedOptions, withDesign } from "../inputs/design.ts";
import { columns, stagedProgress } from "../print.ts";

interface Options extends SpeedOptions {
  out: string;
  placeOnly?: boolean;
}

const BITSTREAM = "pqlab.bit";
const REPORT = "pqlab-timing.txt";
const LOG = "pqlab-nextpnr.log";
const NO_FIGURES = { fmax_mhz: null, design_fmax_mhz: null, path: [], design_path: [] };

function pathTable(title: string, path: readonly RoutedStep[]): string[] {
  const rows = path.map((step) => [
    `${words.placeOf(step)}${step.part === "shell" ? " (shell)" : ""}`,
    ...[step.routing_ns, step.logic_ns, step.arrival_ns].map(words.nanoseconds),
  ]);
  const table = columns([["Line", "Routing", "Logic", "Arrives"], ...rows]);
  const cells = ["Cells", ...path.map((step) => step.cells)];
  const lines = table.map((row, at) => `  ${row}  ${cells[at]}`);
  return ["", `${title} takes ${words.splitOf(path)}.`, ...lines];
}

function timingLines(report: RoutedReport): string[] {
  const { path, design_path } = report;
  const isOwnApart =
    design_path.length > 0 &&
    path.some(({ part }) => part === "shell") &&
    !isEqual(pathTable("", path), pathTable("", design_path));
  return [
    `${words.provenance(report)}:`,
    ...columns([
      ["  Fmax of your design alone", words.megahertz(report.design_fmax_mhz)],
      ["  Fmax with its shell", words.megahertz(report.fmax_mhz)],
    ]),
    `  With its shell it uses ${words.resourcesOf(report)}.`,
    ...pathTable("The slowest path", path),
    ...(isOwnApart ? pathTable("Your design’s slowest path", design_path) : []),
  ];
}

function lastLines(build: Build, out: string): string[] {
  const { failure, bitstream, wrapped } = build;
  if (failure) return [`✕ ${failure.message}`];
  if (!bitstream) return ["It was only placed, so there is no bitstream."];
  return [
    `✓ ${words.clockChosen(build)} Load it and check it with:`,
    `  ${loadingCommand(join(out, BITSTREAM))}`,
    `  ${verifyingCommand(wrapped.target, wrapped.speeds.baud, ULX3S_PORT)}`,
    NEVER_ON_ULX3S,
  ];
}

function outcomeOf(build: Build, out: string): Outcome {
  const { report, bitstream, failure, warnings, wrapped } = build;
  const timing = report ? timingLines(report) : [];
  const written = Object.entries({
    [BITSTREAM]: bitstream,
    [LOG]: `${build.log}\n`,
    [REPORT]: report && `${timing.join("\n")}\n`,
  }).flatMap(([name, content]) => (content ? { name, content } : []));
  writing(out, () => mkdirSync(out, { recursive: true }));
  for (const { name, content } of written) replaceFile(join(out, name), content);
  const { floor: _, ...figures } = report ?? { ...NO_FIGURES, floor: [] };
  const json = {
    ...figures,
    files: written.map(({ name }) => name).sort(),
    clock_mhz: build.clockMhz,
    missed_mhz: build.missedMhz,
    baud: wrapped.speeds.baud,
    design_hash: wrapped.hash,
    failure: failure ? { kind: failure.kind, message: failure.message } : null,
    warnings,
  };
  const paragraphs = [
    warnings.map((warning) => `Warning: ${warning}`),
    timing,
    lastLines(build, out),
  ];
  const text = paragraphs.map((lines) => lines.join("\n")).filter(Boolean);
  return { ok: !failure, json, text: text.join("\n\n") };
}

/** A bitstream of earlier code must not outlast a build that fails. */
function clearFolder(out: string): void {
  const names = namesInOutputFolder(out);
  if (names.includes(BITSTREAM) && !existsSync(join(out, LOG)))
    throw new InputError(
      `${out} has a ${BITSTREAM} that this command did not write: choose a new folder`,
    );
  for (const name of [BITSTREAM, REPORT])
    writing(join(out, name), () => rmSync(join(out, name), { force: true }));
}

export async function buildCommand(
  context: Context,
  id: string,
  paths: readonly string[],
  options: Options,
): Promise<Outcome> {
  // A course with another board still routes for this one, to learn from its timing.
  const { board = "ulx3s", out, placeOnly } = options;
  if (!isEcp5(board))
    throw new InputError(
      `only Vivado can build for the ${BOARDS[board].title}: use pqlab board project for it, or --board ulx3s here`,
    );
  namesInOutputFolder(out);
  const outcome = await withDesign(
    context,
    id,
    paths,
    { ...options, board },
    async (wrapped, workshop) => {
      clearFolder(out);
      await context.buildNextpnr?.();
      const router = new Router(context.platform, workshop.tools);
      const how = { placeOnly, isClockFixed: options.clockMhz !== undefined };
      const tools = { ...workshop, router, onProgress: stagedProgress() };
      return outcomeOf(await buildBitstream(tools, wrapped, how).finally(() => router.stop()), out);
    },
  );
  if (!("diagnostics" in outcome.json)) return outcome;
  clearFolder(out);
  return { ...outcome, json: { ...NO_FIGURES, ...outcome.json } };
}
