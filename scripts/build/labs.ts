import { labsInOrder } from "../../cli/disk/labs.ts";
import { COURSE_ASSET, labAssets } from "../../kit/lab/assets.ts";
import { publish } from "./publish.ts";

export function buildLabs(): void {
  for (const [path, text] of Object.entries(labAssets(labsInOrder()))) publish(path, text);
  // The standard site belongs to no class.
  publish(COURSE_ASSET, "null");
}
