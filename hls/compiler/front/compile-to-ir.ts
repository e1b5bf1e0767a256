// Stage 2: clang turns C++ into LLVM's IR. It optimises nothing, so that the pragmas decide.

import type { Files } from "../../../base/files.ts";
import { showSteps } from "../../../wasm/meter/meter.ts";
import { type Diagnostic, HLS_LIMITS } from "../refusal.ts";
import { PRELUDE, type Pragma, rewrite } from "./pragmas.ts";

type Tree = { [name: string]: Tree | string };

export interface Clang {
  /** Those of hls/include. */
  headers: Files;
  /** There is no output if it failed, or spent all the steps that it was allowed. */
  run(
    args: string[],
    files: Tree,
  ): Promise<{ log: string; output?: Uint8Array; isSpent?: boolean }>;
}

/** wasm64 has the sizes of Vitis on Linux, and passes structs without reshaping them. */
const FLAGS = [
  "--target=wasm64",
  "-std=c++17",
  "-O0",
  "-S",
  "-emit-llvm",
  "-g",
  "-fstandalone-debug",
  "-fno-discard-value-names",
  "-fno-exceptions",
  "-fno-rtti",
  "-fno-threadsafe-statics",
  "-nostdinc",
  "-Iinclude",
  "-fno-caret-diagnostics",
  "-Wno-register",
  "-Werror=unknown-pragmas",
  "-Werror=return-type",
  "-Wno-sizeof-array-argument",
  "-Wno-unused-value",
  "-Wno-c++11-narrowing",
  "-Xclang",
  "-fexperimental-max-bitint-width=4096",
];

const SOURCE_FOLDER = "source/";
const lastPart = (path: string): string => path.replace(/.*[\\/]/, "");

/** The user's own name for a file that clang names, or nothing for one of ours. */
export const userFile = (path: string): string | undefined =>
  path.includes(SOURCE_FOLDER) ? lastPart(path) : undefined;

function diagnosticsIn(log: string): Diagnostic[] {
  const said = [...log.matchAll(/^(.+?):(\d+):(\d+): (?:fatal )?(error|warning|note): (.*)/gm)];
  return said.flatMap(([, path = "", , , severity, message = ""], at): Diagnostic[] => {
    if (severity === "note" || (severity === "warning" && !userFile(path))) return [];
    // An error inside a header of ours belongs to the line that used it.
    const [, own = "", line] = said.slice(at).find(([, other = ""]) => userFile(other)) ?? [];
    const hint = /file not found/.test(message) ? " (there is no standard library here)" : "";
    const place = line ? { file: userFile(own), line: Number(line) } : {};
    const text = message.replace("unknown pragma ignored", "This pragma is not known") + hint;
    return [{ ...place, severity: severity as "error", kind: "syntax", message: text }];
  });
}

/**
 * The names that follow `&` or a pointer cast, with no member or index after them. In clang's IR,
 * the address of a global is also that of its first member, so only the source tells them apart.
 */
export const namesTakenWhole = (files: Files): Set<string> =>
  new Set(
    Object.values(files).flatMap((text) =>
      Array.from(
        text.matchAll(/(?:&|\*\s*[)>])[\s(]*(\w+)\b(?!\s*[.[(])/g),
        ([, name = ""]) => name,
      ),
    ),
  );

/** All files lie in one folder. Every one that no other includes is compiled, as one unit. */
export async function compileToIr(
  clang: Clang,
  files: Files,
  top: string,
  { isForSynthesis = true } = {},
) {
  const pragmas: Pragma[] = [];
  const included = new Set<string>();
  const flattened = (text: string): string =>
    text.replace(/^([ \t]*#[ \t]*include[ \t]*")([^"\n]*)"/gm, (_, head, path) => {
      included.add(lastPart(path));
      return `${head}${lastPart(path)}"`;
    });
  const entries = Object.entries(files).map(([path, text]) => {
    const name = lastPart(path).replace(/["\n]/g, "_");
    return [name, flattened(rewrite(name, text, top, pragmas))] as const;
  });
  const roots = entries.map(([name]) => name).filter((name) => !included.has(name));
  const sources = roots.filter((name) => !/\.(h|hh|hpp)$/i.test(name));
  const units = (sources.length ? sources : roots).map(
    (name) => `#include "${SOURCE_FOLDER}${name}"`,
  );
  const { log, output, isSpent } = await clang.run(
    [...FLAGS, ...(isForSynthesis ? ["-D__SYNTHESIS__"] : []), "unit.cpp"],
    {
      "unit.cpp": PRELUDE + units.join("\n"),
      include: clang.headers,
      source: Object.fromEntries(entries),
    },
  );
  const diagnostics = diagnosticsIn(log);
  if (isSpent)
    diagnostics.push({
      severity: "error",
      kind: "size",
      message: `Time limit: clang was stopped after ${showSteps(HLS_LIMITS.stepsToCompile)}.`,
      limit: "work",
    });
  if (!output && !diagnostics.some(({ severity }) => severity === "error"))
    diagnostics.push({
      severity: "error",
      kind: "other",
      message: `clang failed. ${log.slice(0, 300)}`,
    });
  return { ir: output && new TextDecoder().decode(output), pragmas, diagnostics };
}
