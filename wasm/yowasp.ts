// What running Yosys and running clang have in common. Both are YoWASP's packages.

type Progress = (status: { doneLength: number; totalLength: number }) => void;

/** For YoWASP's `fetchProgress`, which hears of every chunk. It passes on each whole percent. */
export function downloadProgress(onDownload: (fraction: number) => void): Progress {
  let reported = 0;
  return ({ doneLength, totalLength }) => {
    const percent = Math.floor((100 * doneLength) / totalLength);
    if (percent > reported) onDownload(percent / 100);
    reported = percent;
  };
}

/** Collects what a tool writes to a stream. Past `maxBytes`, all of it is dropped. */
export class ToolOutput {
  readonly #maxBytes: number;
  #chunks: Uint8Array[] = [];
  #size = 0;

  constructor(maxBytes = Infinity) {
    this.#maxBytes = maxBytes;
  }

  /** For YoWASP's `stdout` and `stderr`. It copies the chunk. Null is a flush. */
  readonly write = (chunk: Uint8Array | null): void => {
    if (!chunk) return;
    this.#size += chunk.length;
    if (this.#size > this.#maxBytes) this.#chunks = [];
    else this.#chunks.push(chunk.slice());
  };

  bytes(): Uint8Array {
    const all = new Uint8Array(this.#chunks.length ? this.#size : 0);
    let at = 0;
    for (const chunk of this.#chunks) {
      all.set(chunk, at);
      at += chunk.length;
    }
    return all;
  }

  text(): string {
    return new TextDecoder().decode(this.bytes());
  }
}
