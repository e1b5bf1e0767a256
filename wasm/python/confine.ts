// Takes from a worker all that a student's Python could reach out with. Under Node the process is
// also denied files, the network and child processes (see cli/platform/platform.ts).
import type { PyodideAPI } from "pyodide";

const WAYS_OUT = [
  "fetch",
  "XMLHttpRequest",
  "WebSocket",
  "WebSocketStream",
  "WebTransport",
  "EventSource",
  "importScripts",
  "Worker",
  "BroadcastChannel",
  "indexedDB",
  "caches",
  "navigator",
  "eval",
];

function removeWaysOut(): void {
  for (let scope: object | null = globalThis; scope; scope = Object.getPrototypeOf(scope)) {
    for (const name of WAYS_OUT) Reflect.deleteProperty(scope, name);
  }
  // Any JavaScript object leads to the function constructors, and they turn a string into code.
  // Pyodide needs only `instanceof Function`.
  function inert(): never {
    throw new EvalError("code cannot be made from a string here");
  }
  Object.assign(globalThis, { Function: Object.assign(inert, { prototype: Function.prototype }) });
  for (const sample of [() => {}, async () => {}, function* () {}, async function* () {}]) {
    Object.defineProperty(Object.getPrototypeOf(sample), "constructor", {
      value: inert,
      writable: false,
      configurable: false,
    });
  }
}

/**
 * When the memory will not grow, malloc fails, and Python raises MemoryError. What this returns
 * throws if it was the machine that refused, and not the cap.
 */
function capMemory(megabytes: number): () => void {
  const PAGE = 65_536;
  const { grow } = WebAssembly.Memory.prototype;
  let wasRefused = false;
  WebAssembly.Memory.prototype.grow = function (this: WebAssembly.Memory, pages: number) {
    if (this.buffer.byteLength + pages * PAGE > megabytes * 2 ** 20) throw new RangeError("cap");
    try {
      return grow.call(this, pages);
    } catch (error) {
      wasRefused = true;
      throw error;
    }
  };
  return () => {
    if (wasRefused) throw new Error(`this machine could not give Python its ${megabytes} MB`);
  };
}

/** Pyodide's files are JavaScript arrays, which the memory cap does not count. */
function makeFilesReadOnly({ FS, ERRNO_CODES }: PyodideAPI): void {
  const refuse = (): never => {
    throw new FS.ErrnoError(ERRNO_CODES.EROFS ?? 0);
  };
  const WRITING = 0o1103; // O_WRONLY, O_RDWR, O_CREAT and O_TRUNC
  const { open } = FS;
  Object.assign(FS, {
    open: (path: string, flags: number, mode?: number) =>
      flags & WRITING ? refuse() : open(path, flags, mode),
    mknod: refuse,
    truncate: refuse,
  });
}

/** Returns a check to make after each run. It throws if the machine fell short of memory. */
export function confine(pyodide: PyodideAPI, megabytes: number): () => void {
  for (const module of ["js", "pyodide_js"]) pyodide.unregisterJsModule(module);
  makeFilesReadOnly(pyodide);
  removeWaysOut();
  return capMemory(megabytes);
}
