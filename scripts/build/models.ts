// RTL to WASM: Verilator writes C++, and clang compiles it. All of it is cached by content.
import { globSync, mkdtempDisposableSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import type { Tree } from "@yowasp/clang";
import { LISTING_ASSET } from "../../kit/core/listing.ts";
import manifest from "../../package.json" with { type: "json" };
import type { ModelInfo } from "../../wasm/platform.ts";
import { ROOT } from "../setup/paths.mjs";
import { cachedFolder, contentHash, once, run } from "../setup/steps.mjs";
import { VERILATOR, verilator } from "../setup/tools.mjs";
import { type Design, designArguments, listDesigns, RTL, readSources } from "./blocks.ts";
import { type Clang, ClangPool } from "./clang.ts";
import { buildMicrocode } from "./microcode.ts";
import { publish } from "./publish.ts";

const HARNESS = join(ROOT, "wasm", "verilated");
const read = (file: string): string => readFileSync(file, "utf8");

export const VERILATOR_FLAGS = ["--cc", "-O3", "--no-timing", "--prefix", "Vmodel"];
export const PUBLIC_SIGNALS = join(HARNESS, "public.vlt");

const COMPILE = [
  "-std=c++17",
  "-fno-exceptions",
  "-DVL_IGNORE_UNKNOWN_ARCH",
  "-Ivl",
  "-Ivl/vltstd",
];
const RUNTIME_FLAGS = [...COMPILE, "-O1", "-w"];
// Verilator itself writes unused names, and ~ on comparisons.
const WARNINGS = ["-Wall", "-Werror", "-Wno-unused", "-Wno-bool-operation"];
const MODEL_FLAGS = [...COMPILE, "-O2", "-msimd128", ...WARNINGS];
const LINK_FLAGS = ["-mexec-model=reactor", "-Wl,-z,stack-size=131072", "-Wl,--strip-all"];

const toolchainHash = contentHash(
  VERILATOR,
  manifest.dependencies["@yowasp/clang"],
  ...RUNTIME_FLAGS,
  read(join(HARNESS, "runtime.cpp")),
);

function readFlat(folder: string, pattern: string): Record<string, string> {
  const files = globSync(pattern, { cwd: folder }).sort();
  return Object.fromEntries(files.map((file) => [basename(file), read(join(folder, file))]));
}

async function verilatorHeaders(): Promise<Tree> {
  const include = join((await verilator()).root, "include");
  return { ...readFlat(include, "*.{h,cpp}"), vltstd: readFlat(include, "vltstd/*.h") };
}

async function compileRuntime(clang: Clang, folder: string): Promise<void> {
  const files = { vl: await verilatorHeaders(), ...readFlat(HARNESS, "runtime.cpp") };
  const args = [...RUNTIME_FLAGS, "-c", "runtime.cpp"];
  writeFileSync(join(folder, "runtime.o"), await clang({ args, files, output: "runtime.o" }));
}

async function compileModel(clang: Clang, design: Design): Promise<Uint8Array> {
  const { program, root } = await verilator();
  using scratch = mkdtempDisposableSync(join(tmpdir(), "pqlab-"));
  const args = [...VERILATOR_FLAGS, "--Mdir", scratch.path, PUBLIC_SIGNALS];
  await run(program, [...args, ...designArguments(design)], {
    cwd: RTL,
    env: { ...process.env, VERILATOR_ROOT: root },
  });
  const sources = { ...readFlat(scratch.path, "*.cpp"), ...readFlat(HARNESS, "harness.cpp") };
  // One unit, because parsing Verilator's headers is most of the work.
  const unit = Object.keys(sources).map((file) => `#include "${file}"\n`);
  return clang({
    args: [...MODEL_FLAGS, "-c", "unit.cpp"],
    files: {
      vl: await verilatorHeaders(),
      ...readFlat(scratch.path, "*.h"),
      ...sources,
      "unit.cpp": unit.join(""),
    },
    output: "model.o",
  });
}

export function modelHash(design: Design): string {
  const harness = [read(PUBLIC_SIGNALS), read(join(HARNESS, "harness.cpp"))];
  const flags = [...VERILATOR_FLAGS, ...MODEL_FLAGS, ...LINK_FLAGS, ...designArguments(design)];
  return contentHash(toolchainHash, ...harness, ...flags, ...Object.values(readSources(design)));
}

async function link(clang: Clang, objects: string, runtime: string): Promise<Uint8Array> {
  const files = {
    "model.o": readFileSync(join(objects, "model.o")),
    "runtime.o": readFileSync(join(runtime, "runtime.o")),
  };
  return clang({ args: [...LINK_FLAGS, ...Object.keys(files)], files, output: "model.wasm" });
}

/** Brings the models among the assets up to date with rtl/. */
export async function buildModels(): Promise<void> {
  const designs = listDesigns().filter((design) => design.isModel);
  publish(LISTING_ASSET, JSON.stringify(buildMicrocode().listing));
  await using pool = new ClangPool();
  // A step waits for a compiler before it announces itself, so that its time is its own.
  const step = (name: string, title: string, fill: (clang: Clang, folder: string) => unknown) =>
    pool.use((clang) => cachedFolder(name, title, async (folder) => fill(clang, folder)));

  const runtime = step(`runtime-${toolchainHash}`, "Compiling Verilator's runtime", compileRuntime);
  const models = designs.map(async (design, index) => {
    const title = `Compiling model ${index + 1} of ${designs.length}, ${design.name}`;
    const folder = await step(`models/${modelHash(design)}`, title, async (clang, folder) =>
      writeFileSync(join(folder, "model.o"), await compileModel(clang, design)),
    );
    const [wasm, runtimeFolder] = [join(folder, "model.wasm"), await runtime];
    await once(join(folder, ".linked"), () =>
      pool.use(async (clang) => writeFileSync(wasm, await link(clang, folder, runtimeFolder))),
    );
    publish(join("models", `${design.name}.wasm`), readFileSync(wasm));
    const { top, parameters } = design;
    const info: ModelInfo = { top, parameters, sources: readSources(design) };
    publish(join("models", `${design.name}.json`), JSON.stringify(info));
  });
  await Promise.all([runtime, ...models]);
}
