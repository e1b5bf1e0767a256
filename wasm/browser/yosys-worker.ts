import { serveYosys } from "../verilog/service.ts";
import { portOf } from "./port.ts";

/** The build gzips Yosys's files itself, since many hosts would send all 77 MB as they are. */
function fetchGzipped(): void {
  const plainFetch = fetch;
  globalThis.fetch = async (url) => {
    const response = await plainFetch(`${url}.gzip`).catch(() => undefined);
    if (!response?.ok) throw new Error("Could not download Yosys. Check your connection.");
    return new Response(response.body?.pipeThrough(new DecompressionStream("gzip")));
  };
}

// The first message says where Yosys is.
self.addEventListener(
  "message",
  ({ data: folder }) => {
    fetchGzipped();
    serveYosys(portOf(self), () => import(/* @vite-ignore */ `${folder}bundle.mjs`));
  },
  { once: true },
);
