import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { IS_INSTALLED, NODE_FLAGS, ROOT } from "../../cli/platform/layout.mjs";

export { IS_INSTALLED, NODE_FLAGS, ROOT };
export const DIST = join(ROOT, "dist");

/** Tools and compiled objects, shared by all of this user's checkouts. Safe to delete. */
export const CACHE = resolve(
  process.env.PQLAB_CACHE || join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "pqlab"),
);
