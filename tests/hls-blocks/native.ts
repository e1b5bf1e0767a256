// The designs of hls/blocks in C simulation: g++, and AMD's own ap_int.h and hls_stream.h.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { HLS_FOLDER } from "../../cli/disk/hls-library.ts";
import type { LibraryDesign } from "../../hls/library.ts";
import { bytesOf, type StreamDesign, wordsOf } from "../../kit/drivers/hls/stream-design.ts";
import { run } from "../../scripts/setup/steps.mjs";
import { amdHeaders, nativeEnvironment } from "../../scripts/setup/tools.mjs";

const WARNINGS = ["-Wall", "-Wextra", "-Werror", "-Wno-unknown-pragmas", "-Wno-unused-label"];

export interface NativeBuild {
  /** The path of the design's own bench. */
  bench: string;
  design: StreamDesign;
}

/** It tries millions of inputs, so it is optimised. */
export async function buildArithmeticBench(folder: string): Promise<string> {
  const source = join(HLS_FOLDER, "benches", "arithmetic_bench.cpp");
  const program = join(folder, "arithmetic_bench");
  const args = ["-std=c++11", "-O1", "-isystem", await amdHeaders(), source, "-o", program];
  await run("g++", args, { env: await nativeEnvironment() });
  return program;
}

export async function nativeBuilder(folder: string) {
  const options = { cwd: folder, env: await nativeEnvironment() };
  // C++11 is all that Vivado HLS has.
  const flags = ["-std=c++11", ...WARNINGS, "-isystem", await amdHeaders()];
  const compiler = (...args: string[]) => run("g++", [...flags, ...args], options);
  // Parsing AMD's headers is most of the time, so it is done once.
  writeFileSync(join(folder, "amd.h"), "#include <ap_int.h>\n#include <hls_stream.h>\n");
  await compiler("-x", "c++-header", "amd.h");

  const objects = new Map<string, Promise<string>>();
  function object(subfolder: string, name: string): Promise<string> {
    const source = join(HLS_FOLDER, subfolder, `${name}.cpp`);
    const made =
      objects.get(name) ?? compiler("-include", "amd.h", "-c", source).then(() => `${name}.o`);
    objects.set(name, made);
    return made;
  }

  async function link(design: LibraryDesign, main: string): Promise<string> {
    const program = join(folder, `${design}-${main}`);
    await compiler(await object("blocks", design), await object("benches", main), "-o", program);
    return program;
  }

  return async (name: LibraryDesign): Promise<NativeBuild> => {
    const pipe = await link(name, "pipe");
    return {
      bench: await link(name, `${name.startsWith("ntt_") ? "ntt" : name}_bench`),
      design: (request) => ({
        words: wordsOf(execFileSync(pipe, { input: bytesOf(request) })),
        cycles: null,
      }),
    };
  };
}
