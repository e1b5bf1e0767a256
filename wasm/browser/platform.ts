import { type Platform, readJsonAsset } from "../platform.ts";
import type { WorkerHandle } from "../workers.ts";
import { portOf } from "./port.ts";

/** The asset that says where Pyodide is, and how many bytes each of its files has. */
export interface PyodideIndex {
  folder: string;
  sizes: Record<string, number>;
}

function startWorker(kind: "python" | "sandbox"): WorkerHandle {
  const worker =
    kind === "python"
      ? new Worker(new URL("./python-worker.ts", import.meta.url), { type: "module" })
      : new Worker(new URL("./sandbox-worker.ts", import.meta.url), { type: "module" });
  return {
    ...portOf(worker),
    onDeath: (report) =>
      worker.addEventListener("error", (event) =>
        report(new Error(event.message || "a worker could not be loaded")),
      ),
    kill: () => worker.terminate(),
  };
}

/** `onDownload` hears how much of Python has come, from 0 to 1. */
export function browserPlatform(base: URL, onDownload: (fraction: number) => void): Platform {
  async function download(path: string): Promise<Response> {
    const response = await fetch(new URL(path, base)).catch(() => undefined);
    if (!response?.ok) throw new Error(`Could not download ${path}. Check your connection.`);
    return response;
  }

  /** Pyodide reports no progress, so its files are first drawn into the browser's cache. */
  async function prefetchPyodide(): Promise<string> {
    const { folder, sizes } = await readJsonAsset<PyodideIndex>(platform, "pyodide/index.json");
    const total = Object.values(sizes).reduce((sum, size) => sum + size);
    let received = 0;
    const count = (chunk: Uint8Array): void => {
      received += chunk.length;
      onDownload(Math.min(1, received / total));
    };
    await Promise.all(
      Object.keys(sizes).map(async (file) =>
        (await download(folder + file)).body?.pipeTo(new WritableStream({ write: count })),
      ),
    );
    return new URL(folder, base).href;
  }

  let pyodide: Promise<string> | undefined;
  const platform: Platform = {
    readAsset: async (path) => new Uint8Array(await (await download(path)).arrayBuffer()),
    startWorker,
    fetchPyodide() {
      pyodide ??= prefetchPyodide().catch((error) => {
        pyodide = undefined;
        throw error;
      });
      return pyodide;
    },
  };
  return platform;
}
