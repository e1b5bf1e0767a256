// Between a function's arguments and a design's ports, where a partitioned array has many.
import type { CallResult } from "../../../kit/drivers/hls/cosim.ts";
import { type Argument, type Program, sizeOf, type Words } from "./program.ts";

/** The port and address of an element. */
function locate({ name, banks, dimensions }: Argument, index: number): [string, number] {
  if (!banks) return [name, index];
  if (banks.kind !== "block") {
    return [`${name}_${index % banks.count}`, Math.floor(index / banks.count)];
  }
  const each = Math.ceil(sizeOf(dimensions) / banks.count);
  return [`${name}_${Math.floor(index / each)}`, index % each];
}

export function toPorts({ args }: Program, call: Words): Words {
  const ports: Words = {};
  for (const argument of args) {
    if (!argument.banks) ports[argument.name] = [];
    for (const [index, word] of (call[argument.name] ?? []).entries()) {
      const [port, address] = locate(argument, index);
      ports[port] ??= [];
      ports[port][address] = word;
    }
  }
  return ports;
}

/** What the design did not write, or has no port for, stays as it was given. */
export function fromPorts({ args, returns }: Program, call: Words, result: CallResult): Words {
  const words: Words = returns ? { return: [result.returned ?? -1n] } : {};
  for (const argument of args) {
    const { name, kind } = argument;
    const given = call[name] ?? [];
    if (kind === "stream-in") words[name] = [BigInt((result.unread[name] ?? given).length)];
    else if (kind === "stream-out") words[name] = result.outputs[name] ?? [];
    else {
      words[name] = given.map((word, index) => {
        const [port, address] = locate(argument, index);
        return result.outputs[port]?.[address] ?? word;
      });
    }
  }
  return words;
}
