import type { loadPyodide, PyodideAPI } from "pyodide";

type Options = Parameters<typeof loadPyodide>[0];

/** Loads Pyodide from a folder's URL. It is served as files, not bundled. */
export async function loadInterpreter(folder: string, options: Options = {}): Promise<PyodideAPI> {
  const module: typeof import("pyodide") = await import(/* @vite-ignore */ `${folder}pyodide.mjs`);
  return module.loadPyodide(options);
}

/** Options that start from `makeMemorySnapshot`'s bytes. Pyodide does not itself make room for them. */
export async function fromSnapshot(folder: string, snapshot: Uint8Array): Promise<Options> {
  const { default: create } = await import(/* @vite-ignore */ `${folder}pyodide.asm.mjs`);
  return {
    // A copy starts at an aligned address.
    _loadSnapshot: new Uint8Array(snapshot),
    async createPyodideModule(settings) {
      const module = await create(settings);
      while (module.HEAP8.length < snapshot.length) module._malloc(2 ** 20);
      return module;
    },
  };
}

export function writeFiles(pyodide: PyodideAPI, root: string, files: Record<string, string>): void {
  for (const [name, text] of Object.entries(files)) {
    const path = `${root}/${name}`;
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, text);
  }
}
