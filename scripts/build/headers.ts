import { readHeaders } from "../../cli/disk/clang.ts";
import { HEADERS_ASSET } from "../../hls/tools.ts";
import { publish } from "./publish.ts";

/** hls/include, for the compiler's worker. */
export const buildHeaders = (): void => publish(HEADERS_ASSET, JSON.stringify(readHeaders()));
