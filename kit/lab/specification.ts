import { type ModelInfo, type Platform, readJsonAsset } from "../../wasm/platform.ts";
import type { DesignSource } from "../../wasm/yosys/slang.ts";
import type { Lab } from "./lab.ts";

/** What a lab's design is proved equal to, if anything. */
export async function specificationOf(
  platform: Platform,
  { proof, spec }: Lab,
): Promise<DesignSource | undefined> {
  if (!proof) return undefined;
  const model =
    proof.model && (await readJsonAsset<ModelInfo>(platform, `models/${proof.model}.json`));
  return { top: proof.top, files: model ? model.sources : spec };
}
