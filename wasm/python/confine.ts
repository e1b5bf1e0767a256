// Takes from a worker all that a student's Python could reach out with. Under Node the process is
// also denied files, the network and child processes (see node/platform.ts).
import type { PyodideAPI } from "pyodide";

const WAYS_OUT = [
  ...["fetch", "XMLHttpRequest", "WebSocket", "WebSocketStream", "WebTransport", "EventSource"],
  ...["importScripts", "Worker", "BroadcastChannel", "indexedDB", "caches", "navigator"],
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

/** When the memory will not grow, malloc fails, and Python raises MemoryError. */
function capMemory(megabytes: number): void {
  const PAGE = 65_536;
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (this: WebAssembly.Memory, pages: number) {
    if (this.buffer.byteLength + pages * PAGE > megabytes * 2 ** 20) throw new RangeError("cap");
    return grow.call(this, pages);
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

/**
 * Pyodide polls this for signals. A real buffer would need SharedArrayBuffer and so special
 * headers; a getter needs neither, and lets pqlab_sandbox.py look at its deadline ten times a second.
 */
function startTicks(pyodide: PyodideAPI): void {
  const SIGALRM = 14;
  let last = 0;
  const ticks = {
    get 0() {
      if (performance.now() - last < 100) return 0;
      last = performance.now();
      return SIGALRM;
    },
    set 0(_: number) {},
  };
  pyodide.setInterruptBuffer(ticks as unknown as Uint8Array);
}

export function confine(pyodide: PyodideAPI, megabytes: number): void {
  for (const module of ["js", "pyodide_js"]) pyodide.unregisterJsModule(module);
  capMemory(megabytes);
  makeFilesReadOnly(pyodide);
  startTicks(pyodide);
  removeWaysOut();
}
