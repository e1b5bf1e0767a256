// The designs of hls/blocks, read from the checkout and compiled. This needs Node.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { showDiagnostic } from "../../base/diagnostic.ts";
import type { Files } from "../../base/files.ts";
import { type Clang, compileHls, type HlsDesign } from "../../hls/compiler/compile.ts";
import type { LibraryDesign } from "../../hls/library.ts";
import { STREAM_TOP } from "../../kit/drivers/hls/stream-design.ts";
import { ROOT } from "../platform/layout.mjs";
import { readWithNeighbours } from "./sources.ts";

export const HLS_FOLDER = join(ROOT, "hls");

/** The design's .cpp file, and the headers that it includes. */
export function librarySource(name: LibraryDesign): Files {
  return readWithNeighbours([join(HLS_FOLDER, "blocks", `${name}.cpp`)]);
}

export async function compileLibrary(clang: Clang, name: LibraryDesign): Promise<HlsDesign> {
  const source = { files: librarySource(name), top: STREAM_TOP };
  const { design, diagnostics } = await compileHls(clang, source);
  if (!design) throw new Error(diagnostics.map(showDiagnostic).join("\n"));
  return design;
}

/** The modules that give the compiled kernels the ports of pq_dilithium_link's own. */
export const dilithiumAdapters = (): Files => ({
  "adapters.sv": readFileSync(join(HLS_FOLDER, "adapters", "dilithium_uart.sv"), "utf8"),
});
