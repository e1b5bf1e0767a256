// A Web Serial port, as a Link needs it.
import { InputError } from "../../base/errors.ts";
import type { Opener } from "./link.ts";

/** The default of 255 overflows while a page is busy. This holds the longest reply twice. */
const BUFFER_BYTES = 2 ** 18;

/** A run that was stopped may still be closing its port when the next begins. */
const closings = new WeakMap<SerialPort, Promise<void>>();

export function webSerialPort(port: SerialPort, baudRate: number): Opener {
  return async (listener) => {
    await closings.get(port);
    await port.open({ baudRate, bufferSize: BUFFER_BYTES }).catch(({ message }) => {
      throw new InputError(
        `The port did not open. Is another tab or program, such as a terminal, using it? (${message})`,
      );
    });
    const writer = port.writable?.getWriter();
    let reader: ReadableStreamDefaultReader<Uint8Array> | undefined;
    let isOpen = true;

    async function readUntilClosed(): Promise<void> {
      let cause = "the device was unplugged";
      // After a framing error, a break or an overrun, the port has a new stream. After worse, none.
      for (let stream = port.readable; isOpen && stream; stream = port.readable) {
        reader = stream.getReader();
        try {
          for (let read = await reader.read(); !read.done; read = await reader.read())
            listener.data(read.value);
        } catch (error) {
          cause = (error as Error).message.replace(/\.$/, "");
        }
        reader.releaseLock();
        if (isOpen && port.readable === stream) break;
      }
      if (isOpen) listener.ended(cause);
    }

    const reading = readUntilClosed();
    // A port closes only once both streams are unlocked. A lost one refuses each step, harmlessly.
    async function close(): Promise<void> {
      isOpen = false;
      await Promise.allSettled([reader?.cancel(), writer?.abort(), reading]);
      writer?.releaseLock();
      await port.close().catch(() => {});
    }
    return {
      write: async (bytes) => writer?.write(bytes),
      async close() {
        closings.set(port, close());
        await closings.get(port);
      },
    };
  };
}
