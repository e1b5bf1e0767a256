// The one platform, model loader and Python that all pages share.

import { modelLoader } from "../../wasm/platform.ts";
import { Python } from "../../wasm/python/python.ts";
import { decode } from "../../wasm/python/wire.ts";
import { BUILD } from "../offline/build.ts";
import { BUILD_HEADER, DIRECT } from "../offline/copy.ts";
import { browserPlatform } from "../platform/platform.ts";
import { Store } from "./store.ts";

export const siteFolder = new URL(".", location.href);

/** Sites on one host share the browser's storage, so each puts its path in the names that it uses. */
export const storageName = (name: string): string => `pqlab:${siteFolder.pathname}:${name}`;

/** From 0 to 1. */
export const pythonDownload = new Store(0);
export const yosysDownload = new Store(0);
export const clangDownload = new Store(0);

export const platform = browserPlatform(siteFolder, pythonDownload.set, {
  [BUILD_HEADER]: BUILD ?? DIRECT,
});
export const loadModel = modelLoader(platform);
export const python = new Python(platform);

/** A run that the build recorded, in the format of Python's replies. */
export async function readRecorded<T>(path: string): Promise<T> {
  return decode(new TextDecoder().decode(await platform.readAsset(path))) as T;
}
