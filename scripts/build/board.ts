import { globSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { parse } from "smol-toml";
import { z } from "zod";
import { labsInOrder } from "../../cli/disk/labs.ts";
import { PROJECT_PARTS } from "../../kit/board/project.ts";
import {
  BOARD_ASSET,
  type BoardAssets,
  type Target,
  writeBoardAssets,
} from "../../kit/board/target.ts";
import { SHELL_PARTS } from "../../kit/board/wrap.ts";
import { hardwareFields } from "../../kit/design/declared.ts";
import { targetsAmong } from "../../kit/lab/assets.ts";
import { SetupError } from "../setup/steps.mjs";
import { listDesigns, RTL } from "./blocks.ts";
import { publish } from "./publish.ts";

const read = (path: string): string => readFileSync(join(RTL, path), "utf8");
const systemFile = z.strictObject({ id: z.string(), title: z.string(), ...hardwareFields });

/** Its `id` names a design in blocks.toml. */
function readSystem(path: string): Target {
  const settings = systemFile.parse(parse(read(path)));
  const design = listDesigns().find(({ name }) => name === settings.id);
  if (!design) throw new SetupError(`rtl/ has no design ${settings.id}`);
  const supplied = Object.fromEntries(design.sources.map((file) => [basename(file), read(file)]));
  const boardSource = read(join(dirname(path), "board.py"));
  return {
    ...settings,
    language: "verilog",
    top: design.top,
    supplied,
    starter: {},
    checksSource: "",
    boardSource,
  };
}

export function buildBoard(): void {
  const labs = targetsAmong(labsInOrder());
  const systems = globSync("**/board.toml", { cwd: RTL }).sort().map(readSystem);
  const parts = Object.fromEntries([...SHELL_PARTS, ...PROJECT_PARTS].map((p) => [p, read(p)]));
  const assets: BoardAssets = { parts, targets: [...labs, ...systems] };
  publish(BOARD_ASSET, writeBoardAssets(assets));
}
