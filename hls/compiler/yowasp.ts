// YoWASP's build of clang, as the compiler needs it. It runs in Node and in a browser alike.
import type * as Package from "@yowasp/clang";
import type { Files } from "../../base/files.ts";
import type { MeteredRun } from "../../wasm/meter/tool.ts";
import type { Clang } from "./front/compile-to-ir.ts";
import { HLS_LIMITS } from "./refusal.ts";

export type ClangPackage = Pick<typeof Package, "commands" | "runLLVM">;

const joined = async (chunks: Uint8Array<ArrayBuffer>[]) =>
  new Uint8Array(await new Blob(chunks).arrayBuffer());

/** Our own designs need no limit. */
const unmetered: MeteredRun = async (_steps, run) => {
  try {
    return { ended: "returned", value: await run() };
  } catch (error) {
    return { ended: "threw", error };
  }
};

export async function startClang(
  { commands, runLLVM }: ClangPackage,
  headers: Files,
  onDownload: (fraction: number) => void = () => {},
  metered: MeteredRun = unmetered,
): Promise<Clang> {
  await runLLVM(
    undefined,
    {},
    { fetchProgress: ({ doneLength, totalLength }) => onDownload(doneLength / totalLength) },
  );
  onDownload(1);
  return {
    headers,
    async run(args, files) {
      // Text goes through a pipe, because the time to write a file grows with the square of its size.
      const isText = args.includes("-S");
      const [out, said]: [Uint8Array<ArrayBuffer>[], Uint8Array<ArrayBuffer>[]] = [[], []];
      const into = (chunks: typeof out) => (bytes: Uint8Array | null) =>
        void (bytes && chunks.push(bytes.slice()));
      const options = { stdout: into(out), stderr: into(said), decodeASCII: false };
      const result = await metered(HLS_LIMITS.stepsToCompile, () =>
        commands["clang++"]([...args, "-o", isText ? "-" : "out"], files, options),
      );
      const log = new TextDecoder().decode(await joined(said));
      // If it failed, its log says why.
      if (result.ended !== "returned") return { log, isSpent: result.ended === "spent" };
      const output = isText ? await joined(out) : (result.value as Package.Tree).out;
      return { log, output: output as Uint8Array };
    },
  };
}
