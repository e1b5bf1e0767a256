// A native clang that writes WASM for Verilator's models. WASI's C and C++ libraries come from the
// clang that the pages use.
import { join } from "node:path";
import manifest from "../../package.json" with { type: "json" };
import { ROOT } from "../setup/paths.mjs";
import { cachedFolder, contentHash, run } from "../setup/steps.mjs";
import { CLANG, clang, VERILATOR, verilator } from "../setup/tools.mjs";

const LIBRARIES = join(ROOT, "node_modules", "@yowasp", "clang", "gen", "llvm-resources.tar");
const FLAGS = [
  "--driver-mode=g++",
  "--no-default-config",
  "--target=wasm32-wasip1",
  "-std=c++17",
  "-fno-exceptions",
  "-DVL_IGNORE_UNKNOWN_ARCH",
];

export const COMPILER_HASH = contentHash(
  VERILATOR,
  manifest.dependencies["@yowasp/clang"],
  ...CLANG,
  ...FLAGS,
);

function wasiLibraries(): Promise<string> {
  return cachedFolder(`wasi-${COMPILER_HASH}`, "Unpacking WASI's libraries", (folder) =>
    run("tar", ["xf", LIBRARIES, "-C", folder]),
  );
}

/** Runs clang++ in `cwd`, with Verilator's headers on its path. */
export async function compileToWasm(cwd: string, args: readonly string[]): Promise<void> {
  const [programs, wasi, { root }] = await Promise.all([clang(), wasiLibraries(), verilator()]);
  const include = join(root, "include");
  const places = [
    `--sysroot=${wasi}`,
    `-resource-dir=${wasi}`,
    `-I${include}`,
    `-I${join(include, "vltstd")}`,
    // Verilator's messages hold their file's name, which must not tell where this machine keeps it.
    `-ffile-prefix-map=${include}=verilator`,
  ];
  await run(join(programs, "clang-22"), [...FLAGS, ...places, ...args], { cwd });
}
