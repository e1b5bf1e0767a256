// In a worker: loads one of YoWASP's tools from the site.
import type { Port } from "../../base/workers/connection.ts";
import { portOf } from "./port.ts";

/** The build gzips a tool's files itself, since many hosts would send all 77 MB as they are. */
function fetchGzipped(name: string): void {
  const plainFetch = fetch;
  globalThis.fetch = async (url) => {
    const response = await plainFetch(`${url}.gzip`).catch(() => undefined);
    if (!response?.ok) throw new Error(`Could not download ${name}. Check your connection.`);
    const headers = { "content-type": "application/wasm" };
    return new Response(response.body?.pipeThrough(new DecompressionStream("gzip")), { headers });
  };
}

/** Chromium's own pipe crashes the whole tab if its worker is ended in mid-write, as a reload does. */
function pipeByHand(): void {
  async function pump(source: ReadableStream, writer: WritableStreamDefaultWriter): Promise<void> {
    const reader = source.getReader();
    for (let next = await reader.read(); !next.done; next = await reader.read())
      await writer.write(next.value);
    await writer.close();
  }
  ReadableStream.prototype.pipeThrough = function ({ readable, writable }) {
    const writer = writable.getWriter();
    // Whoever reads the other end hears of a failure.
    pump(this, writer)
      .catch((error) => writer.abort(error))
      .catch(() => {});
    return readable;
  };
}

export function serveDownloadedTool<Package>(
  name: string,
  serve: (port: Port, load: () => Promise<Package>) => void,
): void {
  // The first message says where the tool is.
  self.addEventListener(
    "message",
    ({ data: folder }) => {
      pipeByHand();
      fetchGzipped(name);
      serve(portOf(self), () => import(/* @vite-ignore */ `${folder}bundle.mjs`));
    },
    { once: true },
  );
}
