// `pqlab report`.

import { InputError } from "../../base/errors.ts";
import { HlsTools } from "../../hls/tools.ts";
import { needsSources, type Target } from "../../kit/board/target.ts";
import { compare, countsShell, SHELL_NOTE, tableOf } from "../../kit/reports/compare.ts";
import { estimateOf } from "../../kit/reports/estimate.ts";
import { describeReport, verdictOf } from "../../kit/reports/figures.ts";
import { MAX_REPORT_MEGABYTES, readReport } from "../../kit/reports/read.ts";
import type { Context, Outcome } from "../context.ts";
import { readTextFile } from "../disk/files.ts";
import { findTarget, readDesign } from "../inputs/design.ts";
import type { VariantOptions } from "../inputs/variant-options.ts";
import { columns } from "../print.ts";

async function estimateFor({ platform }: Context, target: Target, paths: readonly string[]) {
  const { files } = await readDesign(target, paths);
  const hls = new HlsTools(platform);
  try {
    return await estimateOf(platform, hls, target, files);
  } finally {
    hls.stop();
  }
}

export async function reportCommand(
  context: Context,
  path: string,
  { lab, design = [], ...whose }: VariantOptions & { lab?: string; design?: string[] },
): Promise<Outcome> {
  const report = readReport(readTextFile(path, MAX_REPORT_MEGABYTES), path);
  if (design.length && !lab) throw new InputError("--design needs --lab, to know the top module");
  const { target } = lab ? await findTarget(context, lab, whose) : {};
  const canEstimate = target && (design.length > 0 || !needsSources(target));
  const estimate = canEstimate ? await estimateFor(context, target, design) : undefined;
  const yardsticks = { estimate, budget: target?.budget };
  const verdict = verdictOf(report);
  const lines = [
    describeReport(report),
    verdict && `${verdict.ok ? "✓" : "✕"} ${verdict.text}.`,
    ...columns(tableOf(compare(report, yardsticks))),
    target && countsShell(report) && SHELL_NOTE,
  ];
  // The file was read, whatever it says of the design.
  return { ok: true, json: { ...report, ...yardsticks }, text: lines.filter(Boolean).join("\n") };
}
