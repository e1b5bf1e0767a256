// clang in this thread, with the headers of hls/include.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Files } from "../../base/files.ts";
import type { Clang } from "../../hls/compiler/front/compile-to-ir.ts";
import { startClang } from "../../hls/compiler/yowasp.ts";
import { ROOT } from "../platform/layout.mjs";

const INCLUDE = join(ROOT, "hls", "include");

export const readHeaders = (): Files =>
  Object.fromEntries(
    readdirSync(INCLUDE).map((name) => [name, readFileSync(join(INCLUDE, name), "utf8")]),
  );

export const loadClang = async (): Promise<Clang> =>
  startClang(await import("@yowasp/clang"), readHeaders());
