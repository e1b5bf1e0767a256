// A student's saved design, compiled, and what the explorers do with it.
import { InputError } from "../../kit/input.ts";
import { compileForLab, designSource } from "../../kit/labs/design.ts";
import type { Lab } from "../../kit/labs/lab.ts";
import { mineBackend } from "../../kit/mine/backend.ts";
import type { MyBlock } from "../../kit/mine/block.ts";
import { withMyRound } from "../../kit/mine/keccak.ts";
import type { Backend } from "../../kit/model/kernels.ts";
import { type ModelLoader, readJsonAsset } from "../../wasm/platform.ts";
import { isError, showDiagnostic } from "../../wasm/verilog/diagnostic.ts";
import { loadModel, platform } from "../services.ts";
import { tools } from "../tools.ts";
import { workStore } from "../work-store.ts";

/** The last of these labs that has been started, or else the first. */
export const furthestOf = (ids: readonly string[]): string | undefined =>
  ids.findLast((id) => workStore.load(id)) ?? ids[0];

export async function loadMyBlock(id: string, signal: AbortSignal): Promise<MyBlock> {
  const [lab, work] = [await readJsonAsset<Lab>(platform, `labs/${id}.json`), workStore.load(id)];
  if (!work || !lab.block)
    throw new InputError(`You have not started the lab “${lab.title}” in this browser.`);
  const { design, diagnostics } = await compileForLab(tools, lab, work.files, signal);
  if (!design)
    throw new InputError(
      `Your block does not compile. ${diagnostics.filter(isError).map(showDiagnostic)[0]}`,
    );
  return { kind: lab.block, design, files: designSource(lab, work.files).files };
}

export const loaderWith = ({ design, files }: MyBlock): ModelLoader =>
  withMyRound(loadModel, tools, design, files);
export const backendOf = (block: MyBlock): Promise<Backend> => mineBackend(block, loadModel, tools);
