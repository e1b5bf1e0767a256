// A serial port of this computer, as a Link needs it.

import { InputError } from "../../base/errors.ts";
import type { Opener } from "../../kit/board/link.ts";

const HINTS: [RegExp, string][] = [
  [/permission denied/i, "On Linux, join the dialout group and log in again."],
  [
    /lock|busy|access denied/i,
    "Close any terminal, browser tab or other program that is using it.",
  ],
  [/no such file|not found/i, "Is the board plugged in and switched on?"],
];

async function serialLibrary() {
  try {
    return (await import("serialport")).SerialPort;
  } catch {
    throw new InputError("the serialport package did not install here: use the Board page instead");
  }
}

export function serialPort(path: string, baudRate: number): Opener {
  return async (listener) => {
    if (!path) throw new InputError("--port needs a path, such as /dev/ttyUSB1 or COM4");
    const port = new (await serialLibrary())({ path, baudRate, autoOpen: false });
    const failure = await new Promise<Error | null>((resolve) => port.open(resolve));
    if (failure) {
      const hint =
        HINTS.find(([sign]) => sign.test(failure.message))?.[1] ?? "Is it a serial port?";
      throw new InputError(
        `cannot open ${path} (${failure.message.replace(/^Error:? /, "")}). ${hint}`,
      );
    }
    // On Node 26.4 and later, serialport's reads wait for the next timer (node-serialport #3148).
    const nudge = setInterval(() => {}, 1).unref();
    port.once("close", () => clearInterval(nudge));
    port.on("data", listener.data);
    port.on("error", ({ message }) => listener.ended(message));
    port.on("close", () => listener.ended("the port closed"));
    return {
      write: async (bytes) => void port.write(bytes),
      close: () => new Promise((resolve) => port.close(() => resolve())),
    };
  };
}
