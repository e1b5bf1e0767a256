// What differs between a checkout and an installed package. It runs on Node 20.
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = resolve(fileURLToPath(new URL("../..", import.meta.url)));

/** A package has no web/. It comes built, and writes nothing in its own folder. */
export const IS_INSTALLED = !existsSync(join(ROOT, "web"));

/** The site's root holds every asset, so a package has no second copy. */
export const ASSETS = IS_INSTALLED ? join(ROOT, "dist") : join(ROOT, "build", "assets");

/** For each process and thread that runs pqlab's TypeScript. */
export const NODE_FLAGS = IS_INSTALLED
  ? [
      `--import=${new URL("strip-types.mjs", import.meta.url)}`,
      "--disable-warning=ExperimentalWarning",
    ]
  : [];
