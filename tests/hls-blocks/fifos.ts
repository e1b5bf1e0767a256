// Two named pipes in place of Xillybus's devices, with a simulated design between them.
import { execFileSync } from "node:child_process";
import { constants, openSync } from "node:fs";
import { Socket } from "node:net";
import { join } from "node:path";
import { bytesOf, type StreamDesign, wordsOf } from "../../kit/drivers/hls/stream-design.ts";

/** Opening for both directions does not wait for the other end. */
function makeFifo(path: string, readable: boolean): Socket {
  execFileSync("mkfifo", [path]);
  const fd = openSync(path, constants.O_RDWR | constants.O_NONBLOCK);
  return new Socket({ fd, readable, writable: !readable });
}

/**
 * `requestBytes` tells a request's length from its first word. Like a fabric with full buffers,
 * this takes no more requests while a reply is waiting to be read.
 */
export function serveOverFifos(
  folder: string,
  design: StreamDesign,
  requestBytes: (first: number) => number,
): { paths: string[]; close(): void } {
  const writePath = join(folder, "write_32");
  const readPath = join(folder, "read_32");
  const requests = makeFifo(writePath, true);
  const replies = makeFifo(readPath, false);
  let waiting = Buffer.alloc(0);
  requests.on("data", (chunk: Buffer) => {
    waiting = Buffer.concat([waiting, chunk]);
    while (waiting.length >= 4) {
      const length = requestBytes(waiting.readUInt32LE());
      if (waiting.length < length) break;
      replies.write(bytesOf(design(wordsOf(waiting.subarray(0, length))).words));
      waiting = waiting.subarray(length);
    }
    if (replies.writableNeedDrain) requests.pause();
  });
  replies.on("drain", () => requests.resume());
  return {
    paths: [writePath, readPath],
    close() {
      requests.destroy();
      replies.destroy();
    },
  };
}
