import type { ModelInfo } from "../../wasm/platform.ts";
import type { Level, Recording } from "../../wasm/recording.ts";

/** A number in a picture, with the signal and the cycle that it was read from. */
export interface Probe<Value extends Level = number> {
  signal: string;
  cycle: number;
  value: Value;
}

export function probe(recording: Recording, signal: string, cycle: number): Probe {
  return { signal, cycle, value: recording.number(signal, cycle) };
}

interface SourceLine {
  file: string;
  line: number;
  text: string;
}

/** Where the RTL gives a signal its value. It relies on our style: one module a file, named for it. */
export function findSourceLine(
  { top, sources }: ModelInfo,
  signal: string,
): SourceLine | undefined {
  const path = signal.replace(/\[\d+\]/g, "").split(".");
  const leaf = path.pop();
  const fileOf = (module?: string) => Object.keys(sources).find((f) => f.endsWith(`/${module}.sv`));
  let file = fileOf(top);
  for (const instance of path.filter((part) => part.startsWith("u_"))) {
    const instantiation = new RegExp(`(pq_\\w+)\\s+(?:#\\([^;]*\\)\\s*)?${instance}\\s*\\(`);
    file = fileOf(instantiation.exec(sources[file ?? ""] ?? "")?.[1]);
  }
  const lines = (sources[file ?? ""] ?? "").split("\n").map((text) => text.replace(/\/\/.*/, ""));
  const assignment = new RegExp(`(^\\s*|assign |\\) )${leaf}(\\[[^=]*\\])? <?= `);
  const connection = new RegExp(`_o\\s*\\(${leaf}\\b`);
  const found = [
    // The last assignment, because defaults and resets come first.
    lines.findLastIndex((text) => assignment.test(text)),
    lines.findIndex((text) => connection.test(text)),
    lines.findIndex((text) => new RegExp(`\\b${leaf}\\b`).test(text)),
  ].find((at) => at >= 0);
  if (!file || found === undefined) return undefined;
  return { file: `rtl/${file}`, line: found + 1, text: lines[found]?.trim() ?? "" };
}
