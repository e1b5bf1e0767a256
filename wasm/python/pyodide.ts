import type { loadPyodide, PyodideAPI } from "pyodide";

type Options = Parameters<typeof loadPyodide>[0];

/** Loads Pyodide from a folder's URL. It is served as files, not bundled. */
export async function loadInterpreter(folder: string, options: Options = {}): Promise<PyodideAPI> {
  const module: typeof import("pyodide") = await import(/* @vite-ignore */ `${folder}pyodide.mjs`);
  return module.loadPyodide(options);
}

export function writeFiles(pyodide: PyodideAPI, root: string, files: Record<string, string>): void {
  for (const [name, text] of Object.entries(files)) {
    const path = `${root}/${name}`;
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, text);
  }
}
