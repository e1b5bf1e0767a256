// The core behind the board shell, on a real board or a virtual one.

import { excerpt } from "../../base/text.ts";
import type { CorePort } from "../drivers/core/port.ts";
import { bytesOfLongWords, longWordsIn } from "../drivers/words.ts";
import { type Link, LinkFault } from "./link.ts";
import { runBatch } from "./runs.ts";

/** Its name among the designs in rtl/, and among what goes on a board. */
export const CORE_DESIGN = "core";

export async function boardPort(link: Link): Promise<CorePort & { isEmulated: boolean }> {
  const found = await link.greet();
  if (found.lab !== CORE_DESIGN)
    throw new LinkFault(`The board holds a design for “${excerpt(found.lab)}”, not the core.`);
  return {
    isEmulated: found.isEmulated,
    maxWords: found.depth,
    async exchange(packet, replyWords) {
      const packed = bytesOfLongWords(packet);
      const { outputs, cycles } = await runBatch(link, found, packed, packet.length, replyWords);
      if (!outputs)
        throw new LinkFault("The watchdog stopped the core before its reply was whole.");
      return { reply: longWordsIn(outputs), cycles };
    },
  };
}
